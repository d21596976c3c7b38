import random
import re

import pytest

from solitaire.rules.cards import short_name
from solitaire.rules.deals import deal
from solitaire.rules.notation import CARD_CODES, format_move
from solitaire.rules.variants import VARIANTS
from tests.cases import POSITIONS, full_name, random_walk, winning_line
from tests.effort import then_slow
from tests.players import Player, as_seen

pytestmark = pytest.mark.django_db

OPENING = as_seen(POSITIONS["deal-4"]["columns"])
AFTER_2C = as_seen(POSITIONS["deal-4-group"]["columns"])


@pytest.mark.parametrize("name", POSITIONS)
def test_the_board_shows_each_recorded_position_and_its_destinations(player, name):
    case, page = POSITIONS[name], player.reach(name)
    offered = [
        f"{c['data-card']}-{to}" for c in page.board.select("[data-to]") for to in c["data-to"]
    ]
    assert page.columns == as_seen(case["columns"])
    assert sorted(offered) == [move for move in case["legal"].split() if move != "deal"]
    assert page.board["data-runs"] == str(case["runs"])
    assert ("No more moves" in page.text()) == (name == "no-more-moves")
    assert ("Reserve used" in page.text()) == (not case["reserve"])


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
@pytest.mark.parametrize("moves", then_slow(3, 15))
def test_no_hidden_card_reaches_the_browser(player, variant, moves):
    player.open(11, variant.key)
    for move, position in random_walk(deal(variant, 11), random.Random(3), moves):
        hidden = [*position.reserve] if position.can_deal else []
        for cards, count in zip(position.columns, position.face_down, strict=True):
            hidden += cards[:count]
        for page in (player.play(format_move(move)), player.post("/hint/"), player.get("/")):
            html = str(page.board)
            for card in hidden:
                names = (CARD_CODES[card], short_name(card), full_name(card))
                assert not re.search(rf"(?<!\w)({'|'.join(names)})(?!\w)", html)


def test_a_card_without_a_column_goes_to_its_best_place(anyone):
    anyone.open(4)
    assert anyone.post("/move/", card="2C").columns == AFTER_2C
    anyone.reach("empty-column-wasp")
    assert anyone.post("/move/", card="3H").columns[4].endswith("4H 3H AD")


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"card": "5S"}, "No place for that card right now."),
        ({"card": "AC"}, "No place for that card right now."),
        ({"card": "2C", "to": "3"}, "2♣ goes on 3♣, in column 2."),
        ({"card": "ZZ"}, "That is not a card."),
        ({}, "That is not a card."),
        ({"card": "2C", "to": "8"}, "Columns are numbered 1 to 7."),
    ],
)
def test_a_refused_move_changes_nothing_and_says_why(anyone, values, reason):
    before = anyone.open(4)
    page = anyone.post("/move/", **values)
    assert reason in page.note
    assert (page.columns, page.fields["state"]) == (OPENING, before.fields["state"])
    assert page.stats == ("0", "0", "–")


def test_undo_redo_and_restart(anyone):
    anyone.open(4)
    assert "nothing to undo" in anyone.post("/undo/").note
    end = anyone.play("2C-2", "deal")
    assert anyone.post("/undo/").columns == AFTER_2C
    restarted = anyone.post("/restart/")
    assert (restarted.columns, restarted.moves, restarted.clock) == (OPENING, 0, 0)
    anyone.post("/redo/")
    assert anyone.post("/redo/").columns == end.columns
    anyone.post("/restart/")
    anyone.play("TC-1")
    assert "nothing to redo" in anyone.post("/redo/").note
    assert anyone.page.stats == ("1", "0", "0%")


def test_each_move_turned_card_and_run_is_spoken(player):
    assert player.reach("run-leaves-and-card-turns").board["data-spoken"] == (
        "Moved Ace of diamonds to column 4. Run of diamonds complete, 1 of 4. "
        "Turned up 9 of spades in column 2. Turned up 8 of hearts in column 4."
    )


def test_a_win_is_final(anyone):
    page = anyone.win()
    assert "You won!" in page.text()
    assert "Runs 4/4" in page.text()
    assert page.board.select_one("#undo").has_attr("disabled")
    for path in ("/undo/", "/restart/", "/deal/", "/hint/", "/rewind/"):
        page = anyone.post(path)
        assert (page.board["data-runs"], page.stats) == ("4", ("1", "1", "100%"))
        assert "a win is final" in page.note
    assert anyone.get("/").board["data-runs"] == "0"


def test_without_javascript_the_win_has_an_address_of_its_own():
    player = Player(htmx=False)
    address = player.win().response.request["PATH_INFO"]
    player.get("/")
    assert "You won!" in player.get(address).text()
    assert player.post("/new/").board["data-runs"] == "0"
    stranger = Player()
    stranger.get("/")
    assert stranger.get(address).status == 404


def test_the_chooser_lists_every_legal_move(anyone):
    anyone.reach("empty-column-wasp")

    def listed(page):
        return sorted(
            f"{form.select_one('[name=card]')['value']}-{button['value']}"
            for form in page.board.select(".chooser [action]")
            for button in form.select("[name=to]")
        )

    legal = POSITIONS["empty-column-wasp"]["legal"].split()[:-1]
    assert listed(anyone.post("/choose/")) == legal
    cards = anyone.post("/choose/", to="7").board.select(".chooser [name=card]")
    assert sorted(f"{card['value']}-7" for card in cards) == [m for m in legal if m[-1] == "7"]
    assert anyone.post("/choose/", to="2").note == "No card can move to column 2 right now."


def test_a_tab_that_is_behind_gets_the_true_board(anyone):
    anyone.open(4)
    behind = anyone.tab()
    anyone.play("2C-2")
    page = behind.post("/move/", card="TC")
    assert (page.columns, page.outcome) == (AFTER_2C, "behind")
    assert "not played" in page.note


def test_a_resent_request_is_applied_once_and_not_refused(player):
    player.open(4)
    fields = player.play("2C-2", "TC-1").fields
    for _ in range(2):
        page = player.post("/undo/", intent="abc", **fields)
        assert (page.moves, page.outcome) == (1, "done")


def test_new_game_remembers_both_choices(anyone):
    assert "Gentle" in anyone.get("/").text(".caption")
    anyone.post("/new/", variant="WASP", deals="random")
    page = anyone.post("/new/")
    assert page.deal[0] == "wasp"
    assert page.deal[1] <= 999_999
    assert "Random deal" in page.text(".caption")


@pytest.mark.parametrize("values", [{"variant": "spider"}, {"deals": "spider"}, {"seed": "spider"}])
def test_new_game_refuses_an_unknown_choice(anyone, values):
    anyone.open(4)
    page = anyone.post("/new/", **values)
    assert "“spider”" in page.note
    assert page.deal == ("scorpion", 4)


@pytest.mark.parametrize("moves", [[], ["2C-2"]], ids=["unstarted", "started"])
def test_a_game_pushed_aside_can_be_taken_up_where_it_stood(anyone, moves):
    anyone.open(4)
    before = anyone.play(*moves)
    for _ in range(5 if moves else 1):
        page = anyone.post("/new/")
    page = anyone.post("/resume/", game=page.ways_back["Scorpion #4"])
    assert (page.columns, page.stats) == (before.columns, before.stats)


def test_a_game_taken_up_and_won_cannot_be_taken_up_again(player):
    key = player.open(4).board["data-game"]
    player.post("/new/")
    player.post("/resume/", game=key)
    player.play(*winning_line("scorpion", 4))
    assert "Scorpion #4" not in player.get("/").ways_back
    page = player.post("/resume/", game=key)
    assert (page.outcome, page.stats) == ("refused", ("1", "1", "100%"))


def test_the_clock_runs_from_the_first_move_to_the_win(player, wait):
    first, *rest = winning_line("scorpion", 4)
    player.open(4)
    wait(50)
    assert player.play(first).clock == 0
    wait(9000)
    assert player.post("/undo/").clock == 120
    wait(600)
    assert player.post("/clock/", clock=400_000).status == 204
    assert player.get("/").clock == 400
    assert player.post("/restart/", clock=400_000).clock == 0
    wait(70)
    player.play(first)
    wait(20)
    assert player.play(*rest).text(".score").startswith("7:00 ")
    wait(20)
    assert player.post("/undo/").clock == 20


def test_the_move_limit_leaves_the_game_intact(player, monkeypatch):
    monkeypatch.setattr("solitaire.game.actions.MAX_MOVES", 1)
    player.open(4)
    player.play("2C-2")
    page = player.post("/deal/")
    assert "reached the limit" in page.note
    assert page.columns == AFTER_2C


@pytest.mark.parametrize(
    ("name", "card", "reason", "marked"),
    [
        ("deal-4", "JH", "J♥ goes on Q♥, which is still hidden.", []),
        ("deal-4", "3C", "3♣ goes on 4♣, which is covered in column 7.", ["4C"]),
        ("deal-4", "4S", "4♠ goes on 5♠, which lies on top of it.", ["5S"]),
        ("deal-4", "KC", "A King needs an empty column.", []),
        ("deal-4-group", "2C", "2♣ already lies on 3♣.", ["3C"]),
    ],
)
def test_a_card_with_no_place_is_told_why(anyone, name, card, reason, marked):
    anyone.reach(name)
    page = anyone.post("/move/", card=card)
    assert page.note == f"No place for that card right now. {reason}"
    assert [card["data-card"] for card in page.board.select(".wanted")] == marked
    assert page.board.select_one(".shaken")["data-card"] == card


def test_asking_for_a_hidden_card_tells_nothing_about_it(player):
    player.open(4)
    page = player.post("/move/", card="AC")
    assert page.note == "No place for that card right now."
    assert not page.board.select(".shaken, .wanted")


@pytest.mark.parametrize("path", ["/move/", "/deal/", "/undo/", "/restart/", "/new/"])
def test_without_javascript_a_double_click_acts_once_and_says_nothing_more(path):
    player = Player(htmx=False)
    player.open(4)
    player.post("/tips/")
    form = player.play("TC-1", "6C-6").fields | {"card": "2C"}
    player.client.post(path, form)
    first = player.session["game"]
    page = player.seen(player.client.post(path, form, follow=True))
    assert page.fields["state"] == f"{first['key']}.{first['board_revision']}"
    assert page.note == "Your last game counts as lost until you play on." * (path == "/new/")


def test_a_resent_new_game_deals_once(player):
    fields = player.open(4).fields
    assert len({player.post("/new/", intent="n", **fields).key for _ in range(2)}) == 1


@pytest.mark.parametrize(
    ("path", "values"), [("/hint/", {}), ("/choose/", {}), ("/move/", {"card": "KS"})]
)
def test_a_notice_left_for_one_game_is_not_shown_on_another(db, path, values):
    player = Player(htmx=False)
    player.open(4, "scorpion")
    player.post("/tips/")
    other_tab = player.tab().open(4, "three-blind-mice").fields
    assert player.client.post(path, other_tab | values).status_code == 302  # and never followed

    page = player.post("/tips/")  # which has no notice of its own

    assert page.deal == ("scorpion", 4)
    assert not page.board.select(".note, .chooser")


@pytest.mark.parametrize(
    ("path", "values", "action"),
    [
        ("/move/", {"card": "TC", "to": "1"}, "TC-1"),
        *((f"/{action}/", {}, action) for action in ("deal", "undo", "restart")),
    ],
)
def test_an_action_sent_twice_is_done_once_by_either_route(player, path, values, action):
    player.open(4)
    board = player.play("2C-2").fields
    pages = [player.post(path, **board, **values) for _ in range(2)]
    pages.append(player.send(board, action))
    assert [page.outcome for page in pages] == ["done"] * 3
    assert len({page.fields["state"] for page in pages}) == 1
