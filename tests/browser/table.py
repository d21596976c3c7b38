"""The table in a real browser, worked the way a player works it."""

import csv
import re
import time
from functools import cached_property

from playwright.sync_api import expect

from tests.cases import POSITIONS
from tests.players import PASSWORD

DESKTOP, PHONE, SMALL_PHONE, LANDSCAPE = (1366, 657), (390, 664), (320, 568), (844, 390)

PATIENCE_MS = 20_000
POLL_MS = 20
LONG_PRESS_MS = 700
ACTIONS = re.compile(r"/(play|move|deal|undo|redo|restart|hint|new|finish|winning-move)/$")
STORED_GAMES = """Object.keys(localStorage).filter((key) => key.includes(":game:"))
  .map((key) => JSON.parse(localStorage[key]))"""
IS_SAVED = f"""{STORED_GAMES}.every(({{ game, waiting, isDue, endsTips, goneAt }}) => goneAt
  || !waiting.length && !isDue && !endsTips
  && (document.querySelector("#board").dataset.game !== game.key
    || document.forms.play.state.value === `${{game.key}}.${{game.revision}}`))"""

LIST_REPEATING_TIMERS = """{
  const setRealInterval = setInterval;
  window.repeatingTimers = [];
  window.setInterval = (timer, ms) => (repeatingTimers.push(timer), setRealInterval(timer, ms));
}"""

expect.set_options(timeout=PATIENCE_MS)


def wait_for(page, condition, what):
    """Returns the first true result of `condition`, and lets the page's events run meanwhile."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        page.wait_for_timeout(POLL_MS)
    return result


class Table:
    def __init__(self, page):
        self.page = page

    def open(self, seed=4, variant="scorpion", moves=()):
        """The moves are made over HTTP, to get to the point quickly."""
        page = self.page
        page.goto(f"/?seed={seed}&variant={variant}")
        if moves:
            self.play_elsewhere(moves)
            page.goto("/")
        return self

    def prefer(self, site, choices):
        """As if another tab had saved these settings."""
        self.page.context.add_cookies([{"name": "preferences", "value": choices, "url": site}])
        return self

    def play_elsewhere(self, moves):
        token = self.page.locator("#play [name=csrfmiddlewaretoken]").input_value()
        form = {"csrfmiddlewaretoken": token, "actions": " ".join(moves)}
        self.page.request.post("/play/", form=form, headers={"HX-Request": "true"})

    def send_form(self, title, **fields):
        for name, value in fields.items():
            self.page.locator(f"[name={name}]").fill(value)
        self.page.get_by_role("button", name=title).click()
        expect(self.note).to_contain_text("signed in")
        return self

    def sign_up(self, name):
        self.page.goto("/account/sign-up/")
        return self.send_form("Sign up", username=name, password1=PASSWORD, password2=PASSWORD)

    def reach(self, name):
        case = POSITIONS[name]
        return self.open(case["seed"], case["variant"], case["moves"].split())

    def card(self, code):
        return self.page.locator(f"[data-card='{code}']")

    def column(self, number):
        return self.page.locator(f"[data-column='{number}']")

    def column_of(self, code):
        return int(self.card(code).locator("..").get_attribute("data-column"))

    def codes(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(e => e.dataset.card)")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    @property
    def note(self):
        return self.page.locator(".note")

    @property
    def focused(self):
        return self.page.evaluate(
            "document.activeElement.dataset.card ?? document.activeElement.id"
        )

    def expect_shown(self, moves):
        expect(self.page.locator("[data-live=moves]")).to_have_text(f"Moves {moves}")

    def expect_moves(self, count):
        """On a board that the server has confirmed."""
        self.expect_shown(count)
        expect(self.page.locator("#board")).to_have_attribute(
            "data-saved", re.compile(f'"cursor":{count},')
        )

    def expect_in(self, code, number):
        expect(self.column(number).locator(f"[data-card='{code}']")).to_have_count(1)

    def expect_win(self):
        expect(self.page.get_by_role("dialog", name="You won!")).to_be_visible()
        expect(self.page.locator(".stats")).to_contain_text("Runs 4/4")

    def settle(self):
        """Waits for the script's animations. Those of the stylesheets may last for seconds."""
        self.wait_until("document.getAnimations().every((each) => each.constructor !== Animation)")

    def wait_until(self, condition):
        """Waits for an expression in the page. Playwright's own way needs `eval`."""
        wait_for(self.page, lambda: self.page.evaluate(condition), condition)

    def allow_ticks(self):
        """Lets `tick` reach the repeating timers of each page that this browser opens from now.

        Playwright's clock would do, but its `performance.now()` does not start again at a reload.
        """
        self.page.context.add_init_script(LIST_REPEATING_TIMERS)
        return self

    def tick(self):
        """Fires the page's repeating timers twice, each time waiting for what they send.

        It fails if they begin a reload.
        """
        page, sent, ended = self.page, set(), set()
        page.on("request", lambda request: sent.add(request))
        page.on("requestfinished", lambda request: ended.add(request))
        page.on("requestfailed", lambda request: ended.add(request))
        self.wait_until("repeatingTimers.length > 0")
        page.evaluate(
            "isStaying = true; navigation.addEventListener('navigate', () => (isStaying = false))"
        )
        for _ in range(2):
            page.evaluate("repeatingTimers.forEach((timer) => timer())")
            # Requests are reported in order, so once this one is, so are those of the timers.
            with page.expect_request("**/healthz"):
                page.evaluate("fetch('/healthz').then((answer) => answer.text())")
            assert page.evaluate("window.isStaying"), "The page reloaded."
            wait_for(page, lambda: sent <= ended, "the page's requests to be answered")

    def wait_until_saved(self):
        self.wait_until(IS_SAVED)

    def wait_until_ready_for_offline(self):
        self.wait_until("!!navigator.serviceWorker.controller")
        self.wait_for_spares()

    def wait_for_spares(self):
        self.wait_until(
            """Object.keys(localStorage).some((key) => key.includes(":spares:")
              && Object.values(JSON.parse(localStorage[key]))[0].length === 5)"""
        )
        self.wait_until(
            """Object.keys(localStorage).some((key) => key.includes(":dailies:")
              && Object.keys(Object.values(JSON.parse(localStorage[key]))[0]).length > 1)"""
        )

    def play(self, moves):
        """By keys, each pressed on its card, as quickly as the page takes them."""
        self.page.evaluate(
            """(moves) => moves.forEach((move) => {
              const [code, to] = move.split("-");
              const key = to?.slice(-1) ?? move[0];
              const on = document.querySelector(to ? `[data-card="${code}"]` : "#board");
              on.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
            })""",
            list(moves),
        )

    def use_menu(self, name):
        self.page.locator("#menu-button").click()
        self.page.locator("#menu .panel").get_by_text(name, exact=True).click()

    def open_whole_sheet(self):
        self.page.locator("#menu-button").click()
        self.page.locator("#open-sheet").click()
        for part in ("#other-variants", "#other-deals"):
            self.page.locator(f"{part} summary").click()

    @property
    def seed(self):
        return int(self.page.locator("#board").get_attribute("data-seed"))

    @property
    def records(self):
        return list(csv.DictReader(self.page.request.get("/stats/records.csv").text().splitlines()))

    def centre(self, locator):
        box = wait_for(self.page, locator.bounding_box, locator)  # none while a board is swapped
        return box["x"] + box["width"] / 2, box["y"] + min(box["height"] / 2, 40)

    def pick_up(self, code):
        self.settle()
        self.card(code).hover()
        x, y = self.centre(self.card(code))
        self.page.mouse.down()
        self.page.mouse.move(x + 12, y + 4)

    def drop_on(self, number):
        self.page.mouse.move(*self.centre(self.column(number)), steps=2)
        self.page.mouse.up()

    def drag(self, code, number):
        self.pick_up(code)
        self.drop_on(number)

    def choose(self, code, number):
        """A move to an empty column, by clicks alone."""
        self.column(number).get_by_role("button").click()
        self.page.locator(f".chooser [value='{code}']").click()

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *point, resting=None):
        """`resting` is where another finger lies meanwhile."""
        fingers = {0: resting, 1: point}
        points = [{"id": id, "x": at[0], "y": at[1]} for id, at in fingers.items() if at]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def long_press(self, point):
        """Puts a finger down and keeps it there for too long to be a tap. It stays down."""
        self.touch("touchStart", *point)
        self.page.wait_for_timeout(LONG_PRESS_MS)

    def swipe(self, start, end):
        self.touch("touchStart", *start)
        for step in range(1, 9):
            self.touch(
                "touchMove", *(a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            )
        self.touch("touchEnd")

    def slide(self, pointer, start, *stops):
        """A quick press that moves to each stop in turn."""
        now = time.time()
        for index, (x, y) in enumerate((start, *stops, stops[-1])):
            step = 2 if index > len(stops) else min(index, 1)
            if pointer == "touch":
                kind = ("touchStart", "touchMove", "touchEnd")[step]
                event = {"type": kind, "touchPoints": [{"x": x, "y": y}] if step < 2 else []}
            else:
                kind = ("mousePressed", "mouseMoved", "mouseReleased")[step]
                event = {"type": kind, "x": x, "y": y, "button": "left", "pointerType": pointer}
            method = "Touch" if pointer == "touch" else "Mouse"
            self._devtools.send(
                f"Input.dispatch{method}Event", event | {"timestamp": now + index / 20}
            )

    def tap_at(self, point, seconds):
        """A tap that the page sees at that time, however busy the machine is."""
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": points, "timestamp": seconds}
            self._devtools.send("Input.dispatchTouchEvent", event)

    def double_tap(self, point):
        now = time.time()
        self.tap_at(point, now)
        self.tap_at(point, now + 0.15)

    def press_key(self, key, code, **details):
        """As from any layout. `details` are those of the DevTools protocol."""
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "key": key, "code": code, **details}
            self._devtools.send("Input.dispatchKeyEvent", event)

    def hold_answers(self):
        return HeldRequests(self.page)


class HeldRequests:
    """Keeps each action back until it is let through."""

    def __init__(self, page):
        self._page, self._held, self._is_open = page, [], False
        self.batches = []
        page.route(ACTIONS, self._hold)

    @property
    def sent(self):
        """A move goes by its card, and anything else by its name."""
        return [action.partition("-")[0] for batch in self.batches for action in batch]

    def _hold(self, route):
        name = route.request.url.split("/")[-2]
        actions = route.request.post_data_json.get("actions", "") if name == "play" else name
        self.batches.append(actions.split())
        if self._is_open:
            route.continue_()
        else:
            self._held.append(route)

    def wait_until_one_is_held(self):
        wait_for(self._page, lambda: self._held, "a request")

    def release_one(self):
        self.wait_until_one_is_held()
        self._held.pop(0).continue_()

    def release_all(self):
        self._is_open = True
        while self._held:
            self._held.pop(0).continue_()

    def hold_again(self):
        self._is_open = False
