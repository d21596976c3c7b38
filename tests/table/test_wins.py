"""Levels, what a win says, the daily deal and sharing."""

import pytest

from solitaire.models import Account
from solitaire.rules.variants import SCORPION
from solitaire.solver import Level, grade
from solitaire.table import wins
from tests.cases import winning_line
from tests.players import Player

pytestmark = pytest.mark.django_db

LINE = winning_line("scorpion", 4)


def link_of(page):
    button = page.board.select_one("#won-share")
    return button["data-line"], button["data-share"]


def week_of(page):
    return [day["class"][0].removeprefix("day-") for day in page.board.select(".week li")]


@pytest.mark.parametrize("level", Level)
def test_a_level_is_dealt_and_remembered(anyone, level):
    anyone.get("/")
    for page in (anyone.post("/new/", deals=f" {level.title()} "), anyone.post("/new/")):
        assert page.board["data-level"] == level == grade(SCORPION, page.deal[1])
        assert level.title() in page.text(".caption")


def test_a_choice_made_before_there_were_levels_is_kept(player):
    player.get("/")
    player.tamper(deals="winnable")
    page = player.post("/new/")
    assert page.soup.select_one("#sheet [aria-current=true]")["value"] == "winnable"


def test_the_sheet_opens_a_number_or_the_daily_deal_for_one_game(anyone):
    anyone.open(4)
    anyone.play("deal")
    assert anyone.post("/new/", variant="mice", deals="hard", seed="#1,234").deal == ("mice", 1234)
    assert anyone.results == [(4, "playing")]  # a typed number is a side trip
    assert (
        anyone.post("/new/", deals="daily", seed="").deal
        == Player().get("/daily/?variant=mice").deal
    )
    assert anyone.post("/new/").board["data-level"] == "hard"


@pytest.mark.parametrize(
    ("paths", "kind"),
    [
        ([], "Clean"),
        (["/choose/", "/redo/", "/finish/"], "Clean"),
        (["/undo/", "/redo/"], "With Undo or Hint"),
        (["/restart/", "/redo/"], "With Undo or Hint"),
        (["/hint/"], "With Undo or Hint"),
        (["/check/"], "With the solver"),
    ],
    ids=str,
)
def test_a_win_shows_its_kind_and_its_level(player, wait, paths, kind):
    assert not player.open(4).board.has_attr("data-level")
    player.play(LINE[0])
    for path in paths:
        player.post(path)
    wait(75)
    page = player.finish(LINE[1:])
    assert (page.text(".score"), page.text(".kind")) == ("1:15 Fiendish", kind)
    (row,) = player.records
    assert list(row.items())[-3:-1] == [
        ("level", "fiendish"),
        ("clean", "yes" if kind == "Clean" else "no"),
    ]


def test_a_win_is_shown_though_the_password_changes_while_it_is_graded(player, monkeypatch):
    def grade_slowly(variant, seed):
        Account.objects.update(password="another")
        return grade(variant, seed)

    player.sign_up("ann")
    monkeypatch.setattr(wins, "grade", grade_slowly)

    assert player.win().board.select_one("#won-new")


def test_earned_lines_and_the_offer_of_the_next_level(player):
    def win_one(**choice):
        player.post("/new/", **choice)
        page = player.finish()
        return page.text(".earned"), page.text("#next-level")

    player.get("/")
    assert [win_one(), win_one(), win_one()] == [
        ("First win", ""),
        ("2 in a row", ""),
        ("3 in a row", "Try a Medium deal"),
    ]
    assert player.press(player.page.board.select_one("#next-level")).board["data-level"] == "medium"
    assert win_one() == ("First Medium deal", "")
    player.post("/new/")
    player.play("deal")
    assert win_one() == ("", "")


def test_an_old_win_claims_nothing_that_later_wins_earned(player):
    player.get("/")
    keys = []
    for _ in range(3):
        player.post("/new/")
        keys.append(player.finish().key)
    pages = [player.get(f"/won/{key}/") for key in keys]
    assert [(page.text(".earned"), page.text("#next-level")) for page in pages] == [
        ("", ""),
        ("", ""),
        ("3 in a row", "Try a Medium deal"),
    ]


@pytest.mark.parametrize(
    ("zone", "day"),
    [
        ("America/Anchorage", "2027-01-14"),
        ("America%2FAnchorage", "2027-01-14"),
        ("Asia/Calcutta", "2027-01-15"),
        ("", "2027-01-15"),
        ("../../etc/passwd", "2027-01-15"),
    ],
)
def test_the_daily_deal_changes_at_the_players_midnight(player, wait, zone, day):
    player.client.cookies["zone"] = zone
    assert player.get("/daily/").board["data-day"] == day


def test_a_daily_link_from_further_east_opens(player, wait):
    assert player.get("/daily/?date=2027-01-16").status == 400
    wait(2 * 3600)
    assert player.get("/daily/?date=2027-01-16").board["data-day"] == "2027-01-16"


def test_todays_deal_is_offered_until_it_is_played(anyone):
    link = anyone.open(4).board.select_one("#today")["href"]
    assert not anyone.get(link).board.select("#today")
    assert anyone.open(4).board.select("#today")
    anyone.get(link)
    anyone.play("deal")
    assert not anyone.post("/new/").board.select("#today")


def test_a_daily_win_shows_the_week_and_the_streak_and_is_remembered(player, wait):
    player.get("/daily/?date=2027-01-12")
    player.play("deal")
    for day in ("2027-01-14", "2027-01-15"):
        player.get(f"/daily/?date={day}")
        page = player.finish()
    assert "Scorpion daily, 15 Jan" in page.note
    assert week_of(page) == ["unplayed", "begun", "unplayed", "won", "won", "future", "future"]
    assert page.text(".streak") == "Streak: 2 days"
    assert player.get("/daily/").note == "You have already won this daily deal, in 0:00."


def test_a_friend_gets_the_daily_the_time_to_beat_the_replay_and_the_way_back(anyone, wait):
    sender = Player()
    level = sender.get("/daily/").board["data-level"].title()
    first, *rest = sender.session["game"]["proof"].split()
    sender.play(first)
    sender.post("/check/")
    wait(95)
    won = sender.finish(rest)
    line, link = link_of(won)
    assert line == f"Scorpion daily, 15 Jan · {level} · With the solver · 1:35"
    assert "friend" not in sender.get(link).note

    anyone.open(4)
    own = anyone.play("deal")
    wait(24 * 3600)
    page = anyone.get(link)
    assert (page.board["data-day"], page.text(".rival")) == ("2027-01-15", "1:35 to beat (helped)")
    page = anyone.finish([first, *rest])
    replay = won.board.select_one("[href^='/replay/']")["href"]
    assert page.board.select(f"[href='{replay}']")
    assert anyone.press(page.board.select_one("#won-back")).columns == own.columns


def test_a_win_offers_no_way_back_to_a_deal_that_was_only_looked_at(player):
    player.get("/")
    player.get("/daily/")
    assert not player.finish().board.select("#won-back")


def test_an_earlier_attempt_at_a_shared_deal_keeps_the_friends_result(anyone):
    _, link = link_of(Player().win())
    anyone.open(4)
    anyone.play(LINE[0])
    anyone.post("/new/")
    page = anyone.press(anyone.get(link).offer)
    assert page.moves == 1
    assert "to beat" in page.text(".rival")


def test_a_friends_replay_is_offered_only_while_it_leads_somewhere(player):
    friend = Player()
    link = friend.win().soup.select_one("#won-share")["data-share"]
    player.get(link)
    won = player.finish(winning_line("scorpion", 4))
    assert "Friend’s replay" in won.text(".won")
    friend.submit("/stats/reset/")
    assert "Friend’s replay" not in player.get(f"/won/{won.key}/").text(".won")
