"""The static build, whatever order the file system lists the files in."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders
from django.core.files.storage import FileSystemStorage
from django.core.management import call_command

CHECKOUT = Path(__file__).resolve().parents[2]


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


def syntax_trees(paths):
    if not (shutil.which("node") and (CHECKOUT / "node_modules/acorn").exists()):
        pytest.skip("This takes Node, and the parser that `npm install` brings.")
    command = ["node", CHECKOUT / "tests/scripts/syntax_trees.js", *paths]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def test_each_built_module_has_the_syntax_tree_of_its_source(build):
    """rjsmin does not parse. It takes a regular expression after `=>` for a division, and removes
    the spaces in it. If this fails for that reason, give the expression a name."""
    files = build(backwards=False)
    names = [name for name in files if re.fullmatch(r"solitaire/.*\.js", name)]

    sources = syntax_trees(finders.find(name) for name in names)
    built = syntax_trees(files[name] for name in names)

    assert "solitaire/js/table.js" in names
    trees = zip(names, sources, built, strict=True)
    assert [name for name, before, after in trees if before != after] == []
