"""The static build, whatever order the file system lists the files in."""

import json
import re

import pytest
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command


@pytest.fixture
def build(settings, tmp_path, monkeypatch):
    settings.STATIC_ROOT = tmp_path / "built"
    settings.STORAGES = {"staticfiles": {"BACKEND": "scorpion_site.static_files.BuiltStorage"}}
    list_folder = FileSystemStorage.listdir

    def built_files(backwards):
        def in_order(storage, path):
            return [sorted(names, reverse=backwards) for names in list_folder(storage, path)]

        monkeypatch.setattr(FileSystemStorage, "listdir", in_order)
        call_command("collectstatic", interactive=False, clear=True, verbosity=0)
        paths = json.loads((settings.STATIC_ROOT / "staticfiles.json").read_text())["paths"]
        return {name: settings.STATIC_ROOT / hashed for name, hashed in paths.items()}

    return built_files


def test_a_long_chain_of_imports_is_built_alike_in_the_best_and_the_worst_order(
    build, settings, tmp_path
):
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    (tmp_path / "source").mkdir()
    for link in range(10, 30):
        source = f'/** @type {{import("./types.js").Card}} */\nimport "./{link + 1}.js";\n'
        (tmp_path / "source" / f"{link}.js").write_text(source)
    (tmp_path / "source" / "30.js").write_text("")

    files = build(backwards=False)

    assert files == build(backwards=True)
    assert files["10.js"].read_text() == f'import"./{files["11.js"].name}";'


def test_every_import_of_the_real_scripts_names_a_hashed_file(build):
    files = build(backwards=False)

    scripts = [path for name, path in files.items() if re.match(r"solitaire/.*\.js", name)]
    imported = {
        (script.parent / address).resolve()
        for script in scripts
        for address in re.findall(r"""["'`](\.\.?/[^"'`]*\.js)["'`]""", script.read_text())
    }
    assert imported
    assert imported <= set(scripts)
