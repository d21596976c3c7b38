"""The table in a real browser, worked the way a player works it."""

from functools import cached_property

from playwright.sync_api import expect

from tests.cases import POSITIONS

DESKTOP, PHONE, SMALL_PHONE, LANDSCAPE = (1366, 657), (390, 664), (320, 568), (844, 390)

expect.set_options(timeout=15_000)


class Table:
    def __init__(self, page):
        self.page = page

    def open(self, seed=4, variant="scorpion", moves=()):
        """The moves are made over HTTP, to get to the point quickly."""
        page = self.page
        page.goto(f"/?seed={seed}&variant={variant}")
        token = page.locator("#play [name=csrfmiddlewaretoken]").input_value()
        for move in moves:
            form = {"csrfmiddlewaretoken": token, "card": move[:2], "to": move[3]}
            path = "/deal/" if move == "deal" else "/move/"
            page.request.post(path, form=form, headers={"HX-Request": "true"})
        if moves:
            page.goto("/")
        return self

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

    def expect_moves(self, count):
        expect(self.page.locator(".stats li").nth(1)).to_have_text(f"Moves {count}")

    def expect_win(self):
        expect(self.page.get_by_role("heading", name="You won!")).to_be_visible()
        expect(self.page.locator(".stats")).to_contain_text("Runs 4/4")

    def settle(self):
        while self.page.locator(".gliding").count():
            self.page.wait_for_timeout(30)

    def centre(self, locator):
        box = locator.bounding_box()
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

    def choose(self, code, number):
        """A move to an empty column, by clicks alone."""
        self.column(number).get_by_role("button").click()
        self.page.locator(f".chooser [value='{code}']").click()

    @cached_property
    def _devtools(self):
        return self.page.context.new_cdp_session(self.page)

    def touch(self, kind, *point):
        points = [{"x": point[0], "y": point[1]}] if point else []
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def swipe(self, start, end):
        self.touch("touchStart", *start)
        for step in range(1, 9):
            self.touch(
                "touchMove", *(a + (b - a) * step / 8 for a, b in zip(start, end, strict=True))
            )
        self.touch("touchEnd")

    def hold_answers(self):
        """Keeps each POST back until the function that this returns lets it through."""
        held = []
        self.page.route(lambda url: url.endswith(("/move/", "/undo/")), lambda r: held.append(r))

        def release():
            while not held:
                self.page.wait_for_timeout(20)
            held.pop(0).continue_()

        return release
