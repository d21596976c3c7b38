"""How the script's modules depend on each other."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

SCRIPTS = Path(__file__).resolve().parents[2] / "solitaire/static/solitaire/js"
IMPORT = re.compile(r'(?:from |import |import\()"(\.[^"]+)"')


def test_imports_form_no_circle():
    imports = {
        module: {(module.parent / name).resolve() for name in IMPORT.findall(module.read_text())}
        for module in SCRIPTS.rglob("*.js")
    }
    order = list(TopologicalSorter(imports).static_order())
    assert order.index(SCRIPTS / "lazy/cascade.js") < order.index(SCRIPTS / "table.js")
    assert SCRIPTS / "lazy/cascade.js" in imports[SCRIPTS / "dialogs.js"]


def test_the_table_preloads_just_what_its_script_imports_at_once(player):
    needed, waiting = set(), ["table.js"]
    while waiting:
        imported = re.findall(
            r'(?:from|import) "\./([^"]+)"', (SCRIPTS / waiting.pop()).read_text()
        )
        waiting += set(imported) - needed
        needed.update(imported)

    links = player.open(4).soup.select("link[rel=modulepreload]")

    assert {link["href"].removeprefix("/static/solitaire/js/") for link in links} == needed
