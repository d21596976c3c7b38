"""A player who uses the site through Django's test client, as htmx or a plain browser would."""

from bs4 import BeautifulSoup
from django.contrib.sessions.models import Session
from django.test import Client

from solitaire.storage.session_store import SessionStore
from tests.cases import POSITIONS, winning_line

PASSWORD = "sting in the tail"


class Page:
    def __init__(self, response):
        self.response, self.status = response, response.status_code
        self.html = response.content.decode()
        self.soup = BeautifulSoup(self.html, "html.parser")
        self.board = self.soup.select_one("#board")

    def text(self, selector="body, #board"):
        found = self.soup.select_one(selector)
        return " ".join(found.get_text(" ").split()) if found else ""

    @property
    def fields(self):
        return {field["name"]: field["value"] for field in self.board.select("[type=hidden]")}

    @property
    def columns(self):
        return [
            " ".join(card.get("data-card", "##") for card in column.select(".card"))
            for column in self.board.select("[data-column]")
        ]

    @property
    def deal(self):
        return self.board["data-variant"], int(self.board["data-seed"])

    @property
    def moves(self):
        return int(self.text(".stats li:nth-child(2)").split()[-1])

    @property
    def clock(self):
        return int(self.board.select_one("[data-clock]")["data-clock"]) / 1000

    @property
    def stats(self):
        return tuple(self.text(f"[data-stat={name}]") for name in ("played", "won", "win-rate"))

    @property
    def note(self):
        return self.text(".note p, #ending-text")

    @property
    def outcome(self):
        return self.board["data-outcome"]


class Player:
    def __init__(self, client=None, *, htmx=True, address="127.0.0.1"):
        self.client = client or Client(enforce_csrf_checks=True, REMOTE_ADDR=address)
        self.htmx = htmx
        self.page = None  # the latest one with a playable board

    def tab(self):
        other = Player(self.client, htmx=self.htmx)
        other.get("/")
        return other

    def get(self, path, **headers):
        return self._seen(self.client.get(path, follow=True, headers=headers))

    def post(self, path, **values):
        headers = {"HX-Request": "true"} if self.htmx else {}
        data = self.page.fields | values
        return self._seen(self.client.post(path, data, follow=True, headers=headers))

    def submit(self, path, **values):
        """Send a form that is not on the table."""
        if "csrftoken" not in self.client.cookies:
            self.get("/settings/")
        token = {"csrfmiddlewaretoken": self.client.cookies["csrftoken"].value}
        return self._seen(self.client.post(path, token | values, follow=True))

    def open(self, seed, variant="scorpion"):
        return self.get(f"/?seed={seed}&variant={variant}")

    def play(self, *moves):
        for move in moves:
            card, _, to = move.partition("-")
            page = self.post("/deal/") if move == "deal" else self.post("/move/", card=card, to=to)
            assert page.outcome == "done", (move, page.note)
        return self.page

    def reach(self, name):
        case = POSITIONS[name]
        self.open(case["seed"], case["variant"])
        return self.play(*case["moves"].split())

    def win(self, seed=4, variant="scorpion"):
        self.open(seed, variant)
        return self.play(*winning_line(variant, seed))

    def sign_up(self, name, **more):
        values = {"username": name, "password1": PASSWORD, "password2": PASSWORD} | more
        return self.submit("/account/sign-up/", **values)

    def sign_in(self, name, password=PASSWORD):
        return self.submit("/account/sign-in/", username=name, password=password)

    @property
    def session_row(self):
        return Session.objects.filter(pk=self.client.cookies["sessionid"].value)

    @property
    def save(self):
        return self.session_row.get().get_decoded()["game"]

    @save.setter
    def save(self, value):
        data = self.session_row.get().get_decoded() | {"game": value}
        self.session_row.update(session_data=SessionStore().encode(data))

    def _seen(self, response):
        page = Page(response)
        if page.soup.select_one("#play"):
            self.page = page
        return page


def as_seen(columns):
    """Recorded columns as a page shows them."""
    return [" ".join("##" if c.islower() else c for c in column.split()) for column in columns]
