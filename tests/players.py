"""A player who uses the site through Django's test client, as htmx or a plain browser would."""

import csv
import re
from functools import cached_property

import lxml.html
from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from solitaire.cookies import own
from solitaire.display import preferences
from solitaire.storage.session_store import SessionStore
from tests.cases import POSITIONS, winning_line

PASSWORD = "sting in the tail"
NEW_PASSWORD = {"new_password1": "four runs to win", "new_password2": "four runs to win"}
HTMX = {"HX-Request": "true"}
CONTROLS = ("deal", "undo", "redo", "restart")
ARTWORK = re.compile("<symbol .*?</symbol>", re.DOTALL)


class Page:
    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.html = response.content.decode()

    # Parsing costs more than the request, so it waits until a test looks, and skips the artwork.
    @cached_property
    def soup(self):
        return BeautifulSoup(ARTWORK.sub("", self.html), "lxml")

    @cached_property
    def board(self):
        return self.soup.find(id="board")

    @cached_property
    def _quick_board(self):
        return lxml.html.fromstring(ARTWORK.sub("", self.html)).get_element_by_id("board")

    def text(self, selector="body, #board"):
        found = self.soup.select_one(selector)
        for card in found.select(".named") if found else ():
            card.replace_with(card.get_text())
        if found:
            found.smooth()
        return " ".join(found.get_text(" ").split()) if found else ""

    def data(self, name):
        return self._quick_board.get(f"data-{name}")

    @property
    def fields(self):
        return {
            field.name: field.value for field in self._quick_board.xpath(".//*[@type='hidden']")
        }

    @property
    def columns(self):
        return [
            " ".join(card.get("data-card", "##") for card in column.find_class("card"))
            for column in self._quick_board.xpath(".//*[@data-column]")
        ]

    @property
    def deal(self):
        return self.data("variant"), int(self.data("seed"))

    @property
    def moves(self):
        return int(self._quick_board.xpath("string(.//*[@data-live='moves'])").split()[-1])

    @property
    def clock(self):
        return int(self.board.select_one("[data-clock]")["data-clock"]) / 1000

    @property
    def stats(self):
        names = ("played", "won", "win-rate")
        return tuple(self._quick_board.xpath(f"string(.//*[@data-stat='{n}'])") for n in names)

    @property
    def note(self):
        has_one = 'class="note' in self.html or 'id="ending-text"' in self.html
        return self.text(".note p, #ending-text") if has_one else ""

    @property
    def why(self):
        return self.text(".why")

    @property
    def key(self):
        return self.data("game")

    @property
    def offer(self):
        return self.board.select_one("#offer")

    @property
    def way_back(self):
        """The button "Back to your game"."""
        return self.board.select_one("#way-back")

    @property
    def ways_back(self):
        buttons = self.soup.select("#sheet [name=game]")
        return {button.text.removeprefix("Back to "): button["value"] for button in buttons}

    @property
    def look(self):
        """The theme, the other settings that are not at their defaults, and the language."""
        usual = {value for name, value in preferences.DEFAULTS.items() if name != "theme"}
        classes = [name for name in self.soup.html["class"] if name not in usual]
        return " ".join([*classes, self.soup.html["lang"]])

    @property
    def outcome(self):
        return self.data("outcome")


class Player:
    def __init__(self, client=None, *, htmx=True, address="127.0.0.1", language=""):
        self.client = client or Client(
            enforce_csrf_checks=True, REMOTE_ADDR=address, headers={"accept-language": language}
        )
        self.htmx = htmx
        self.page = None  # the latest one with a playable board
        self.last = None  # the latest of any kind

    def tab(self):
        other = Player(self.client, htmx=self.htmx)
        other.get("/")
        return other

    def get(self, path, **headers):
        return self.seen(self.client.get(path, follow=True, headers=headers))

    def post(self, path, **values):
        headers = HTMX if self.htmx else {}
        data = self.page.fields | values
        return self.seen(self.client.post(path, data, follow=True, headers=headers))

    def press(self, button):
        values = {button["name"]: button["value"]} if button.has_attr("name") else {}
        return self.post(button["formaction"], **values)

    def submit(self, path, **values):
        """Send a form that is not on the table."""
        if own("csrftoken") not in self.client.cookies:
            self.client.get("/recover/")
        token = {"csrfmiddlewaretoken": self.client.cookies[own("csrftoken")].value}
        return self.seen(self.client.post(path, token | values, follow=True))

    def form_on(self, path):
        """The hidden inputs of a page that is not the table."""
        fields = self.get(path).soup.select("main form [type=hidden]")
        return {field["name"]: field["value"] for field in fields}

    def send_form(self, path, **values):
        return self.submit(path, **self.form_on(path), **values)

    def open(self, seed, variant="scorpion"):
        return self.get(f"/?seed={seed}&variant={variant}")

    def play(self, *moves):
        for move in moves:
            page = self.act(move)
            assert page.outcome == "done", (move, page.note)
        return self.page

    def act(self, action, **values):
        """Sends "2C-2", "deal", "undo" and the like as the script does, or else as a form."""
        card, _, to = action.partition("-")
        if self.htmx:
            return self.post("/play/", actions=action, **values)
        if action in CONTROLS:
            return self.post(f"/{action}/", **values)
        return self.post("/move/", card=card, to=to, **values)

    def send(self, fields, actions, **values):
        """Posts a batch from the board that had these hidden inputs, whatever has come since."""
        actions = actions if isinstance(actions, str) else " ".join(actions)
        form = fields | {"actions": actions} | values
        return self.seen(self.client.post("/play/", form, headers=HTMX))

    def spare(self, variant="scorpion"):
        return Page(self.client.get("/spare/", {"variant": variant}, headers=HTMX))

    def follow(self, words):
        """Follows the link with these words on the page last fetched."""
        return self.get(self.last.soup.find(lambda a: a.name == "a" and a.text == words)["href"])

    def reach(self, name):
        case = POSITIONS[name]
        self.open(case["seed"], case["variant"])
        return self.play_out(case["moves"].split())

    def win(self, seed=4, variant="scorpion"):
        self.open(seed, variant)
        return self.finish(winning_line(variant, seed))

    def finish(self, line=None):
        """Wins with these moves, or with those that the dealer found."""
        return self.play_out(line or self.session["game"]["proof"].split())

    def play_out(self, line):
        """All but the last move go in one batch."""
        if len(line) > 1:
            fields = self.page.fields
            del fields["state"]
            assert self.send(fields, line[:-1]).outcome == "done"
        return self.play(*line[-1:])

    def sign_up(self, name, **more):
        values = {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more
        return self.submit("/account/sign-up/", **values)

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/account/sign-in/", username=name, password=password)

    @property
    def session_row(self):
        jar = self.client.cookies
        return Session.objects.filter(pk=(jar.get(own("sessionid")) or jar["sessionid"]).value)

    @property
    def session(self):
        return self.session_row.get().get_decoded()

    def tamper(self, **values):
        self.session_row.update(session_data=SessionStore().encode(self.session | values))

    @property
    def records(self):
        return list(csv.DictReader(self.get("/stats/records.csv").html.splitlines()))

    @property
    def results(self):
        return [(int(row["deal"]), row["result"]) for row in self.records]

    def seen(self, response):
        page = self.last = Page(response)
        if 'id="play"' in page.html:
            self.page = page
        return page


def as_seen(columns):
    """Recorded columns as a page shows them."""
    return [" ".join("##" if c.islower() else c for c in column.split()) for column in columns]
