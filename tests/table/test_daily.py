"""The daily deal's week, its offer, its streak and its calendar."""

from datetime import UTC, date, datetime

import pytest

from solitaire.game import clock
from solitaire.models import DailyDeal
from solitaire.rules.variants import VARIANTS
from solitaire.solver import grade
from tests.cases import winning_line
from tests.effort import then_slow
from tests.players import Player

pytestmark = pytest.mark.django_db

WEEK = ["gentle"] * 2 + ["medium"] * 3 + ["hard"] * 2


def stock(day, level="fiendish"):
    """Spares a search."""
    proof = " ".join(winning_line("scorpion", 4))
    DailyDeal.objects.create(variant="scorpion", day=day, seed=4, proof=proof, level=level)


def win(player, day):
    stock(day)
    player.get(f"/daily/?date={day}")
    return player.finish()


def test_a_way_back_hides_the_offer_only_for_one_sitting(player, wait):
    player.get("/")
    player.play("deal")
    assert player.open(9).text(".chip") == "Back to your game"
    wait(8 * 3600)
    assert player.get("/").text(".chip").startswith("Today’s deal")


def test_a_daily_win_suggests_no_level(player, wait):
    for day in (1, 2, 3):
        stock(date(2027, 1, day), "gentle")
        player.get(f"/daily/?date=2027-01-0{day}")
        page = player.finish()
    assert (page.text(".earned"), page.text("#next-level")) == ("3 in a row", "")


def test_the_calendar_says_when_it_does_not_know_the_players_day(player):
    assert "midnight UTC" in player.get("/stats/").text("#daily")
    player.client.cookies["zone"] = "Asia/Tokyo"
    assert "midnight UTC" not in player.get("/stats/").text("#daily")


@pytest.mark.parametrize("variant", then_slow(*VARIANTS))
def test_the_week_runs_from_gentle_to_hard_and_shows_it_before_the_first_move(
    player, wait, variant
):
    for day, level in enumerate(WEEK, 4):
        page = player.get(f"/daily/?variant={variant}&date=2027-01-{day:02}")
        assert page.board["data-level"] == level == grade(VARIANTS[variant], page.deal[1])
        assert (page.text(".caption .level"), page.moves) == (level.title(), 0)


def test_the_offer_names_the_level_that_the_day_will_have(player, wait):
    assert player.open(9).text("#today") == "Today’s deal Medium"
    stock("2027-01-15", "hard")  # as a server that was upgraded late has it
    assert player.get("/").text("#today") == "Today’s deal Hard"
    assert player.get("/daily/").deal == ("scorpion", 4)


def test_the_streak_stands_until_a_whole_day_has_passed_unwon(player, wait):
    def streaks():
        return player.get("/").text("#today"), player.get("/stats/").text("#daily .streak")

    for day in ("2027-01-11", "2027-01-13", "2027-01-14"):
        win(player, day)
    assert streaks() == ("Today’s deal Medium 2-day streak", "Streak: 2 days won in a row")
    win(player, "2027-01-15")
    assert streaks() == ("", "Streak: 3 days won in a row")
    wait(24 * 3600)
    assert streaks() == ("Today’s deal Hard 3-day streak", "Streak: 3 days won in a row")
    wait(24 * 3600)
    assert streaks() == ("Today’s deal Hard", "")


def test_play_again_in_the_history_opens_that_days_deal(player, wait):
    won = win(player, "2027-01-12")
    link = player.get("/stats/history/").soup.find("a", string="Play again")["href"]
    page = player.get(link)
    assert (page.board["data-day"], page.moves, page.key != won.key) == ("2027-01-12", 0, True)


@pytest.mark.parametrize(
    ("zone", "now", "day"),
    [
        ("UTC", "2027-01-15T08:00", date(2026, 11, 30)),
        ("Pacific/Pago_Pago", "2027-01-31T20:00", date(2027, 2, 1)),  # tomorrow's
        ("Pacific/Pago_Pago", "2026-12-31T10:30", date(2027, 1, 1)),  # the day after tomorrow's
        ("Pacific/Pago_Pago", "2027-02-01T09:00", date(2027, 1, 31)),
        ("Pacific/Kiritimati", "2027-01-31T10:30", date(2027, 2, 1)),
        ("Pacific/Kiritimati", "2027-01-31T10:30", date(2027, 1, 31)),
        ("Pacific/Kiritimati", "2026-01-01T00:00", date(2026, 1, 1)),
    ],
    ids=str,
)
def test_a_wins_calendar_is_the_month_that_holds_it(monkeypatch, zone, now, day):
    moment = datetime.fromisoformat(now).replace(tzinfo=UTC)
    monkeypatch.setattr(clock, "now", lambda: int(moment.timestamp() * 1000))
    player = Player()
    player.client.cookies["zone"] = zone

    page = player.get(win(player, day).board.find("a", string="Calendar")["href"])
    assert (page.text("#month"), page.text(".calendar .day-won")) == (f"{day:%B %Y}", f"{day.day}")

    page = player.get("/stats/")
    for _ in range(2):
        if later := page.soup.find("a", {"aria-label": "Next month"}):
            page = player.get(f"/stats/{later['href']}")
    assert datetime.strptime(f"{page.text('#month')} Z", "%B %Y %z").date() >= day.replace(day=1)
    assert not page.soup.find("a", {"aria-label": "Next month"})


@pytest.mark.parametrize(
    ("month", "caption"),
    [("2026-12", "is ticked."), ("2027-01", "From 4 January, Monday"), ("2027-02", ". Monday and")],
)
def test_the_calendar_says_which_days_have_their_levels(player, wait, month, caption):
    wait(31 * 24 * 3600)
    text = player.get(f"/stats/?month={month}").text("#daily")
    assert (caption in text, "Gentle" in text) == (True, month != "2026-12")
