"""What a phone downloads, and how soon a tapped card moves: `python -m benchmarks.page`."""

import statistics
import tempfile
from collections import Counter
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, Page, Response, sync_playwright

from . import browsers
from .games import WINNABLE
from .running import serving

ROUND_TRIP_MS = 300
TAPS = 20

WATCH_SHIFTS = """
window.shift = 0;
new PerformanceObserver((list) => list.getEntries().forEach((entry) => (shift += entry.value)))
  .observe({ type: "layout-shift", buffered: true });
"""

# From the finger lifting to the first frame in which the card is somewhere else.
WATCH_MOTION = """(card) => {
  const home = card.getBoundingClientRect().x;
  window.motion = new Promise((resolve) => addEventListener("pointerup", (tap) => {
    const look = () => card.getBoundingClientRect().x !== home
      ? resolve(performance.now() - tap.timeStamp)
      : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true }));
}"""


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


def answer_weights(page: Page) -> None:
    games = [game for game in WINNABLE if game.seed <= 10]
    sizes = []
    for game in games:
        page.goto(f"/?seed={game.seed}&variant={game.variant}")
        token = page.locator("#play [name=csrfmiddlewaretoken]").input_value()
        key, _ = page.locator("#play [name=state]").input_value().split(".")
        for revision, move in enumerate(game.line):
            fields = {"csrfmiddlewaretoken": token, "state": f"{key}.{revision}"}
            answer = page.request.post(
                "/deal/" if move == "deal" else "/move/",
                form={**fields, "card": move[:2], "to": move[3]},
                headers={"HX-Request": "true", "Accept-Encoding": "gzip"},
            )
            assert 'data-outcome="done"' in answer.text()
            sizes.append(int(answer.headers["content-length"]))
    print(
        f"A move's answer, over {len(sizes)} moves: "
        f"median {statistics.median(sizes) / 1000:.1f} kB, largest {max(sizes) / 1000:.1f} kB"
    )


def tap_to_motion(page: Page) -> None:
    page.goto("/?seed=4")
    browsers.delay_requests(page, ROUND_TRIP_MS)
    card, delays = page.locator("[data-card='2C']"), []
    for _ in range(TAPS):
        page.wait_for_timeout(400)
        card.evaluate(WATCH_MOTION)
        card.tap()
        delays.append(page.evaluate("motion"))
        page.get_by_text("Moves 1").wait_for()
        page.get_by_role("button", name="Undo").tap()
        page.get_by_text("Moves 0").wait_for()
    print(
        f"Tap to motion with a {ROUND_TRIP_MS} ms round trip, over {TAPS} taps: "
        f"median {statistics.median(delays):.0f} ms, slowest {max(delays):.0f} ms"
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
        tap_to_motion(phone(browser, server.url))


if __name__ == "__main__":
    main()
