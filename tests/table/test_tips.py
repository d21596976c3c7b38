import pytest

from tests.cases import winning_line
from tests.players import Player

pytestmark = pytest.mark.django_db

MARKS_END = "The marks on cards that can move end with the tips."


def tip(page):
    return page.text(".tip small")


def test_two_tips_are_cleared_by_doing_them_and_the_third_by_any_move(anyone):
    onto_suit, with_passengers, any_move = winning_line("scorpion", 4)[:3]
    assert tip(anyone.open(4)) == "Tip 1 of 3"
    assert tip(anyone.play("deal")) == "Tip 1 of 3"
    anyone.post("/undo/")
    assert tip(anyone.play(onto_suit)) == "Tip 2 of 3"
    assert tip(anyone.play(with_passengers)) == "Tip 3 of 3"
    assert tip(anyone.play(any_move)) == ""


def test_dismissed_tips_never_return(anyone):
    page = anyone.press(anyone.get("/").board.select_one("#tips"))
    assert [tip(page), tip(anyone.post("/new/")), tip(anyone.open(4))] == [""] * 3


def test_someone_with_records_gets_no_tips(player):
    player.open(4)
    player.play("deal")
    assert tip(player.post("/new/")) == ""
    player.sign_up("ann")
    phone = Player()
    assert tip(phone.get("/"))
    assert tip(phone.sign_in("ann")) == ""


def test_the_reserve_is_taught_once_when_no_card_can_move(anyone):
    anyone.open(1151)
    assert anyone.page.note == ""
    anyone.play("QH-2")
    assert anyone.page.note.startswith("No card can move, so deal the reserve.")
    assert not anyone.page.board.select("[data-to]")
    anyone.post("/undo/")
    assert anyone.play("QH-2").note == ""


def test_an_open_reserve_is_taught_when_its_card_can_move(anyone):
    pages = [anyone.open(3, "mice")]
    while not pages[-1].board.select(".reserve [data-to]"):
        pages.append(anyone.play(winning_line("mice", 3)[len(pages) - 1]))
    *earlier, due = [page.note for page in pages]
    assert "can move from the reserve" in due
    assert [note for note in earlier if note] == [MARKS_END]
    assert pages[-1].board.select(".reserve .wanted[data-to]")


@pytest.mark.parametrize(("path", "note"), [("/deal/", MARKS_END), ("/tips/", "")])
def test_whoever_has_dealt_or_has_dismissed_the_tips_is_not_taught_the_reserve(player, path, note):
    player.open(4)
    player.post(path)
    player.open(1151)
    assert player.play("QH-2").note == note


@pytest.mark.parametrize("ending", ["playing", "dismissing", "another game"])
def test_the_end_of_the_marks_is_told_once_with_the_way_to_keep_them(anyone, ending):
    line = winning_line("scorpion", 4)
    pages = [anyone.open(4), anyone.play(line[0])]
    if ending == "playing":
        pages += [anyone.play(move) for move in line[1:3]]
    else:
        pages.append(anyone.post("/tips/") if ending == "dismissing" else anyone.open(28))
    pages += [anyone.post(path) for path in ("/deal/", "/undo/", "/tips/")] + [anyone.get("/")]

    (told,) = [page for page in pages if page.note == MARKS_END]
    assert "teaching" not in told.board["class"]
    path, box = told.offer["href"].split("#")
    assert anyone.get(path).soup.find(id=box)["value"] == "mark-movable"


def test_whoever_keeps_the_marks_is_not_told_that_they_end(player):
    player.submit("/settings/", on=["mark-movable"])
    assert player.post("/tips/").note == ""
