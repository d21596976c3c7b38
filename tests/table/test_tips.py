import pytest

from tests.cases import winning_line
from tests.players import Player

pytestmark = pytest.mark.django_db


def tip(page):
    return page.text(".tip small")


def test_each_tip_is_cleared_by_doing_it(anyone):
    onto_suit, with_passengers, *others, king = winning_line("scorpion", 4)[:11]
    assert tip(anyone.open(4)) == "Tip 1 of 3"
    assert tip(anyone.play("deal")) == "Tip 1 of 3"
    anyone.post("/undo/")
    assert tip(anyone.play(onto_suit)) == "Tip 2 of 3"
    assert tip(anyone.play(with_passengers, *others)) == "Tip 3 of 3"
    assert tip(anyone.play(king)) == ""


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
