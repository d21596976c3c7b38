"""What a phone downloads, and how soon each action shows: `python -m benchmarks.page`."""

import statistics
import tempfile
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Response, sync_playwright

from . import browsers
from .games import WINNABLE
from .running import serving

ROUND_TRIP_MS = 600
REPEATS = 10

WATCH_SHIFTS = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
  .observe({ type: "layout-shift", buffered: true });
"""

# From the finger lifting to the first frame in which the element is there and in motion.
WATCH_MOTION = """(selector) => {
  window.motion = new Promise((resolve) => addEventListener("pointerup", (tap) => {
    const look = () => document.querySelector(selector)?.getAnimations({ subtree: true }).length
      ? resolve(performance.now() - tap.timeStamp)
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""
# Ends the animations so far, so that the next one seen belongs to the next action.
END_MOTION = "document.getAnimations().forEach((animation) => animation.finish())"


class Gesture(NamedTuple):
    """A tap, or a drag if it has `onto`, and what then has to move. All are selectors."""

    kind: str
    pressed: str
    moving: str
    onto: str = ""


def card(code: str, column: int | None = None) -> str:
    return f"[data-column='{column}'] " * bool(column) + f"[data-card='{code}']"


# In deal 4, made faster than they are answered.
GESTURES = [
    Gesture("first move", card("2C"), card("2C", 2)),
    Gesture("second move of a chain", card("3C"), card("3C", 7)),
    Gesture("Undo", "#undo", card("3C", 2)),
    Gesture("Redo", "#redo", card("3C", 7)),
    Gesture("refusal", card("5S"), ".shaken"),
    Gesture("drop", card("TC"), card("TC", 1), onto="[data-column='1']"),
    Gesture("the reserve's flight", "#deal", "[data-column='1'] .turning"),
]
TURNING_MOVE = 16  # of deal 4's winning line, the first that turns a card
TURN = Gesture("turn of a card", card("7H"), ".turning")


def phone(browser: Browser, url: str) -> Page:
    return browser.new_page(
        base_url=url, viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True
    )


def kind_of(response: Response) -> str:
    name = Path(urlsplit(response.url).path)
    if "htmx" in name.stem:
        return "htmx"
    return {".js": "own JavaScript", ".css": "CSS", "": "HTML"}.get(name.suffix, "images, manifest")


def first_load(page: Page, url: str) -> None:
    responses: list[Response] = []
    page.on("response", lambda response: responses.append(response))
    page.add_init_script(WATCH_SHIFTS)
    page.goto("/", wait_until="networkidle")
    print(f"Layout shift: {page.evaluate('shift')}")
    print(f"Third-party requests: {sum(not r.url.startswith(url) for r in responses)}")

    kinds = {response.url: kind_of(response) for response in responses}
    # A headless browser skips these two, but a phone fetches them.
    for link in page.locator("link[rel=icon], link[rel=manifest]").all():
        kinds[link.evaluate("link => link.href")] = "images, manifest"
    # Browsers ask for Brotli over HTTPS, and only for gzip over plain HTTP.
    for encodings in ("br, gzip", "gzip"):
        weights: Counter[str] = Counter()
        for address, kind in kinds.items():
            answer = page.request.get(address, headers={"Accept-Encoding": encodings})
            weights[kind] += int(answer.headers["content-length"])
        parts = ", ".join(f"{kind} {size / 1000:.1f}" for kind, size in weights.most_common())
        print(f"First load, {encodings}: {weights.total() / 1000:.1f} kB ({parts})")


def play(page: Page, line: list[str]) -> list[int]:
    """Over HTTP, from the deal that the page shows. Gives the size of each answer."""
    hidden = page.evaluate("Object.fromEntries(new FormData(document.forms.play))")
    key, _ = hidden["state"].split(".")
    sizes = []
    for revision, move in enumerate(line):
        fields = {**hidden, "state": f"{key}.{revision}", "intent": f"{key[:-12:-1]}-{revision}"}
        answer = page.request.post(
            "/deal/" if move == "deal" else "/move/",
            form={**fields, "card": move[:2], "to": move[3:]},
            headers={"HX-Request": "true", "Accept-Encoding": "gzip"},
        )
        assert 'data-outcome="done"' in answer.text()
        sizes.append(int(answer.headers["content-length"]))
    return sizes


def answer_weights(page: Page) -> None:
    sizes = []
    for game in (game for game in WINNABLE if game.seed <= 10):
        page.goto(f"/?seed={game.seed}&variant={game.variant}")
        sizes += play(page, game.line)
    print(
        f"A move's answer, over {len(sizes)} moves: "
        f"median {statistics.median(sizes) / 1000:.1f} kB, largest {max(sizes) / 1000:.1f} kB"
    )


def perform(page: Page, gesture: Gesture) -> float:
    page.evaluate(END_MOTION)
    page.evaluate(WATCH_MOTION, gesture.moving)
    if gesture.onto:
        page.drag_and_drop(gesture.pressed, gesture.onto, steps=3)
    else:
        page.tap(gesture.pressed)
    return float(page.evaluate("motion"))


def action_delays(browser: Browser, url: str) -> None:
    delays: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(REPEATS):
        page = phone(browser, url)
        page.goto("/?seed=4")
        browsers.delay_requests(page, ROUND_TRIP_MS)
        for gesture in GESTURES:
            delays[gesture.kind].append(perform(page, gesture))
        page.close()
    page = phone(browser, url)
    page.goto("/?seed=4")
    line = next(game.line for game in WINNABLE if (game.variant, game.seed) == ("scorpion", 4))
    play(page, line[:TURNING_MOVE])
    browsers.delay_requests(page, ROUND_TRIP_MS)
    for _ in range(REPEATS):
        page.goto("/")  # which forgets the face
        delays[TURN.kind].append(perform(page, TURN))
        page.get_by_text(f"Moves {TURNING_MOVE + 1}").wait_for()
        page.tap("#undo")
        page.get_by_text(f"Moves {TURNING_MOVE}").wait_for()
    print(
        f"From the finger lifting to motion, {ROUND_TRIP_MS} ms round trip, {REPEATS} times each:"
    )
    for kind, times in delays.items():
        print(
            f"  {kind:24} median {statistics.median(times):3.0f} ms, slowest {max(times):3.0f} ms"
        )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = browsers.launch(playwright)
        first_load(phone(browser, server.url), server.url)
        answer_weights(phone(browser, server.url))
        action_delays(browser, server.url)


if __name__ == "__main__":
    main()
