"""What a phone downloads, and how soon each action shows: `python -m benchmarks.page`."""

import statistics
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Response, sync_playwright

from tests.support import browsers
from tests.support.client import Action, batch_fields, hidden_fields
from tests.support.games import WINNABLE
from tests.support.servers import serving

ROUND_TRIP_MS = 600
REPEATS = 10
OFFLINE_MOVES, CATCH_UP_TRIP_MS = 300, 300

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
PRESS_KEYS = """(moves) => moves.forEach((move) => document
  .querySelector(`[data-card="${move.slice(0, 2)}"]`)
  .dispatchEvent(new KeyboardEvent("keydown", { key: move.at(-1), bubbles: true })))"""
# From the connection returning to the server's board with every action in it.
WATCH_BOARD = """(count) => {
  window.caughtUp = new Promise((resolve) => addEventListener("online", ({ timeStamp }) =>
    addEventListener("drawn", () => document.forms.play.state.value.endsWith(`.${count}`)
      && resolve(performance.now() - timeStamp)), true));
}"""
KEPT = """caches.keys().then(([name]) => caches.open(name)).then((cache) => cache.keys())
  .then((requests) => requests.map(({ url }) => url))"""
# Ends the animations so far, so that the next one seen belongs to the next action.
END_MOTION = "document.getAnimations().forEach((animation) => animation.finish())"


class Gesture(NamedTuple):
    """A tap, or a drag if it has `onto`, and what then has to move. All are selectors."""

    kind: str
    pressed: str
    moving: str
    onto: str = ""
    first: str = ""  # what has to be tapped before


def card(code: str, column: int | None = None) -> str:
    return f"[data-column='{column}'] " * bool(column) + f"[data-card='{code}']"


DEAL_4, WASP = "/?seed=4&variant=scorpion", "/?seed=6&variant=wasp"
LINE = next(game.line for game in WINNABLE if (game.variant, game.seed) == ("scorpion", 4))
TO_AND_FRO = ["TD-1", *["3D-7", "3D-1"] * 2500][:-1]
TURNING_MOVE = 16  # of the line, the first that turns a card

# A deal, the moves to begin from, and gestures that are made faster than they are answered.
SCENES = [
    (
        DEAL_4,
        [],
        [
            Gesture("first move", card("2C"), card("2C", 2)),
            Gesture("second move of a chain", card("3C"), card("3C", 7)),
            Gesture("Undo", "#undo", card("3C", 2)),
            Gesture("Redo", "#redo", card("3C", 7)),
            Gesture("refusal", card("5S"), ".shaken"),
            Gesture("drop", card("TC"), card("TC", 1), onto="[data-column='1']"),
            Gesture("the reserve's flight", "#deal", card("QS", 1)),
        ],
    ),
    (
        DEAL_4,
        LINE[:TURNING_MOVE],
        [
            Gesture("turn of a card", card("7H"), card("TS", 1)),
            Gesture("Restart", "#restart", card("2C", 7), first="#menu-button"),
        ],
    ),
    (WASP, TO_AND_FRO, [Gesture(f"Undo after {len(TO_AND_FRO):,} moves", "#undo", ".gliding")]),
    ("/?seed=1151", ["QH-2", "deal"], [Gesture("No more moves", card("AH"), ".stuck[open]")]),
    (
        DEAL_4,
        LINE[:-1],
        [Gesture("last run, and You won!", card(LINE[-1][:2]), ".table:has(.won)")],
    ),
]


def phone(browser: Browser, url: str, language: str = "en") -> Page:
    return browser.new_page(
        base_url=url,
        viewport={"width": 390, "height": 664},
        has_touch=True,
        is_mobile=True,
        locale=language,
        extra_http_headers={"Accept-Language": language},
    )


def languages(page: Page) -> list[str]:
    page.goto("/settings/")
    return list(page.locator("option[lang]").evaluate_all("all => all.map((it) => it.lang)"))


def kind_of(response: Response) -> str:
    name = Path(urlsplit(response.url).path)
    for kind in ("htmx", "phrases"):
        if kind in name.stem:
            return kind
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
        print(f"First load, {encodings}: {weights.total() / 1000:.2f} kB ({parts})")

    page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    later = {*page.evaluate(KEPT), f"{url}/worker.js"} - {*kinds}
    answers = [page.request.get(each, headers={"Accept-Encoding": "br, gzip"}) for each in later]
    weight = sum(int(answer.headers["content-length"]) for answer in answers)
    print(f"Then, in the background, for the service worker: {weight / 1000:.1f} kB")


def play(page: Page, line: list[str], at_a_time: int = 1) -> list[int]:
    """Plays the page's deal over HTTP, and returns the size of each answer."""
    hidden = page.evaluate("Object.fromEntries(new FormData(document.forms.play))")
    sizes, began = [], time.perf_counter()
    for first in range(0, len(line), at_a_time):
        batch = [Action(move, time.perf_counter()) for move in line[first : first + at_a_time]]
        answer = page.request.post(
            "/play/",
            form=hidden | batch_fields(batch, began),
            headers={"HX-Request": "true", "Accept-Encoding": "gzip"},
        )
        hidden |= hidden_fields(answer.text())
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
    if gesture.first:
        page.tap(gesture.first)
    page.evaluate(END_MOTION)
    page.evaluate(WATCH_MOTION, gesture.moving)
    if gesture.onto:
        page.drag_and_drop(gesture.pressed, gesture.onto, steps=3)
    else:
        page.tap(gesture.pressed)
    return float(page.evaluate("motion"))


def opened(browser: Browser, url: str, address: str, line: list[str]) -> Page:
    """A new phone at the end of the line, and on a slow connection from there."""
    page = phone(browser, url)
    page.goto(address)
    if line:
        play(page, line, at_a_time=1000)
        page.goto("/")
    browsers.delay_requests(page, ROUND_TRIP_MS)
    return page


def action_delays(browser: Browser, url: str) -> None:
    delays: defaultdict[str, list[float]] = defaultdict(list)
    for _ in range(REPEATS):
        for address, line, gestures in SCENES:
            page = opened(browser, url, address, line)
            for gesture in gestures:
                delays[gesture.kind].append(perform(page, gesture))
            page.close()
    print(f"From the finger lifting to the first frame, {REPEATS} times each:")
    for kind, times in delays.items():
        print(
            f"  {kind:28} median {statistics.median(times):3.0f} ms, slowest {max(times):3.0f} ms"
        )


def catching_up(browser: Browser, url: str) -> None:
    seconds = []
    for _ in range(REPEATS):
        page = opened(browser, url, WASP, [])
        page.context.set_offline(True)
        page.evaluate(PRESS_KEYS, TO_AND_FRO[:OFFLINE_MOVES])
        page.get_by_text(f"Moves {OFFLINE_MOVES}").wait_for()
        page.evaluate(WATCH_BOARD, OFFLINE_MOVES)
        browsers.delay_requests(page, CATCH_UP_TRIP_MS)
        page.context.set_offline(False)
        seconds.append(page.evaluate("caughtUp") / 1000)
        page.close()
    print(
        f"{OFFLINE_MOVES} waiting moves at a {CATCH_UP_TRIP_MS} ms round trip: "
        f"median {statistics.median(seconds):.2f} s, slowest {max(seconds):.2f} s"
    )


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = browsers.launch(playwright)
        for language in languages(phone(browser, server.url)):
            print(f"In {language}:")
            first_load(phone(browser, server.url, language), server.url)
            answer_weights(phone(browser, server.url, language))
        action_delays(browser, server.url)
        catching_up(browser, server.url)


if __name__ == "__main__":
    main()
