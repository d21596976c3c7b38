"""How many of the positions along the recorded winning lines fit the screen, unscrolled."""

import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from solitaire.display.notice import Notice
from solitaire.display.presenter import Layout
from solitaire.rules.deals import deal
from solitaire.rules.notation import parse_line
from solitaire.rules.variants import MICE, SCORPION, Variant

from . import browsers
from .games import deals
from .running import serving

SIZES = {SCORPION: ((1366, 657), (844, 340), (320, 568)), MICE: ((320, 568),)}

# Only the columns differ from one position to the next, so they are put straight into the page,
# less their pictures, which take no room and most of the time.
MEASURE = """boards => boards.map((columns) => {
  document.querySelector(".columns").innerHTML = columns.replace(/<svg>.*?<.svg>/g, "");
  const root = document.documentElement;
  const toolbar = getComputedStyle(document.querySelector(".table")).paddingBottom;
  const boxes = (selector) =>
    [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect());
  const isWhole = (box) => box.bottom <= innerHeight - parseFloat(toolbar);
  const fits = root.scrollHeight <= root.clientHeight;
  return {
    fit: fits,
    "fit with every last card whole": fits && boxes(".card:last-child .face").every(isWhole),
    "are folded": boxes(".band").some((box) => box.height > 0),
  };
})"""


def measure(page: Page, variant: Variant) -> None:
    lines = [
        [
            Layout(position, Notice()).columns()
            for position in deal(variant, game.seed).along(parse_line(" ".join(game.line)))
        ]
        for game in deals("winnable", (variant.key,))
    ]
    total = sum(map(len, lines))
    page.goto(f"/?seed=1&variant={variant.key}")
    token = page.locator("#play [name=csrfmiddlewaretoken]").input_value()
    page.request.post("/tips/", form={"csrfmiddlewaretoken": token})
    page.goto("/")
    for width, height in SIZES[variant]:
        page.set_viewport_size({"width": width, "height": height})
        counts: Counter[str] = Counter()
        for line in lines:
            for found in page.evaluate(MEASURE, line):
                counts.update(found)
        shares = ", ".join(f"{count / total:.2%} {name}" for name, count in counts.items())
        print(f"{variant.name}, {total} positions at {width}×{height}: {shares}", flush=True)


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as data,
        serving(Path(data)) as server,
        sync_playwright() as playwright,
    ):
        page = browsers.launch(playwright).new_page(base_url=server.url)
        for variant in SIZES:
            measure(page, variant)


if __name__ == "__main__":
    main()
