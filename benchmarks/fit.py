"""How many of the positions along the recorded winning lines fit the screen, unscrolled."""

import os
import tempfile
from pathlib import Path

import django
from django.template.loader import render_to_string
from playwright.sync_api import Page, sync_playwright

from solitaire.display.layout import Column, lay_out
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import MICE, SCORPION, Variant
from tests.support import browsers
from tests.support.games import deals
from tests.support.servers import serving

SIZES = {SCORPION: ((1366, 657), (844, 340), (320, 568)), MICE: ((320, 568),)}

# A column's height depends on nothing but its own cards, so each kind is put into the page once.
MEASURE = """columns => columns.map((column) => {
  document.querySelector(".columns").innerHTML = column;
  const root = document.documentElement;
  const toolbar = getComputedStyle(document.querySelector(".table")).paddingBottom;
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  const isWhole = (box) => box.bottom <= innerHeight - parseFloat(toolbar);
  const fits = root.scrollHeight <= root.clientHeight;
  return {
    "fit": fits,
    "with every last card whole": fits && boxes(".card:last-child .face").every(isWhole),
    "with nothing folded": fits && boxes(".band").every((box) => !box.height),
  };
})"""

Kind = tuple[int, int, int]  # how many cards a column has: in all, face down, and able to fold


def survey(variant: Variant) -> tuple[list[set[Kind]], dict[Kind, Column]]:
    """The kinds of column in each position, and one column of each kind."""
    positions, examples = [], {}
    for game in deals("winnable", (variant.key,)):
        for position in deal(variant, game.seed).along(parse_line(" ".join(game.line))):
            kinds = set()
            for column, hidden in zip(lay_out(position).columns, position.face_down, strict=True):
                kind = len(column.cards), hidden, int(column.rows) - int(column.folded_rows)
                examples[kind] = column
                kinds.add(kind)
            positions.append(kinds)
    return positions, examples


def measure(page: Page, variant: Variant) -> None:
    positions, examples = survey(variant)
    total = len(positions)
    markup = [render_to_string("cards/column.html", {"column": it}) for it in examples.values()]
    page.goto(f"/?seed=1&variant={variant.key}")
    token = page.locator("#play [name=csrfmiddlewaretoken]").input_value()
    page.request.post("/tips/", form={"csrfmiddlewaretoken": token})
    page.goto("/")
    for width, height in SIZES[variant]:
        page.set_viewport_size({"width": width, "height": height})
        found = dict(zip(examples, page.evaluate(MEASURE, markup), strict=True))
        counts = {
            name: sum(all(found[kind][name] for kind in kinds) for kinds in positions)
            for name in next(iter(found.values()))
        }
        shares = ", ".join(f"{count / total:.2%} {name}" for name, count in counts.items())
        print(f"{variant.name}, {total} positions at {width}×{height}: {shares}", flush=True)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        os.environ.update(SCORPION_DATA_DIR=data, DJANGO_SETTINGS_MODULE="scorpion_site.settings")
        django.setup()
        page = browsers.launch(playwright).new_page(base_url=server.url)
        for variant in SIZES:
            measure(page, variant)


if __name__ == "__main__":
    main()
