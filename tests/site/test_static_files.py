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


@pytest.fixture
def source(settings, tmp_path):
    """A folder to build in place of the game's."""
    settings.STATICFILES_DIRS = [tmp_path / "source"]
    settings.STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
    (tmp_path / "source").mkdir()
    return tmp_path / "source"


@pytest.mark.parametrize("last", ["", 'import("./10.js");'], ids=["chain", "circle"])
def test_imports_are_built_alike_in_the_best_and_the_worst_order(build, source, last):
    for link in range(10, 30):
        text = f'/** @type {{import("./types.js").Card}} */\nimport("./{link + 1}.js");\n'
        (source / f"{link}.js").write_text(text)
    (source / "30.js").write_text(last)

    files = build(backwards=False)

    assert files == build(backwards=True)
    assert f'import("./{files["11.js"].name}")' in files["10.js"].read_text()


def test_a_change_to_a_module_renames_the_module_that_imports_it(build, source):
    (source / "main.js").write_text('import("./part.js");')
    names = set()
    for text in ("f(1);", "f(2);"):
        (source / "part.js").write_text(text)
        names.add(build(backwards=False)["main.js"].name)

    assert len(names) == 2


def test_a_module_stays_a_module_and_keeps_its_aliases(build, source):
    (source / "main.js").write_text('import { a as first } from "./a.js";\nf(first);')
    (source / "a.js").write_text("export const a = 1;\n")

    files = build(backwards=False)

    part = files["a.js"].name
    assert files["main.js"].read_text() == f'import{{a as first}} from "./{part}";f(first);'


def test_a_stylesheets_parts_are_joined(build, source):
    (source / "all.css").write_text('/* All */\n@import url("a.css");\n@import url("b.css");\n')
    (source / "a.css").write_text('a { background: url("felt.svg"); }')
    (source / "b.css").write_text("b { color: red; }")
    (source / "felt.svg").write_text("<svg/>")

    files = build(backwards=False)

    felt = files["felt.svg"].name
    assert "a.css" not in files
    assert files["all.css"].read_text() == f'a{{background:url("{felt}")}}b{{color:red}}'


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
