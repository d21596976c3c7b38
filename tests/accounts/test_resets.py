"""Email addresses, and resetting a password by mail."""

import re
from dataclasses import replace

import pytest

from solitaire.models import Account
from solitaire.storage import limits
from tests.players import NEW_PASSWORD, PASSWORD, Player

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("with_mail")]


def links_in(mail):
    return re.findall(r"/account/reset/\S+", mail.body)


def ask_for_reset(address):
    return Player().submit("/account/reset/", email=address)


def test_a_password_is_reset_by_mail(player, mailoutbox):
    player.sign_up("ann", email="old@example.org")
    player.submit("/account/email/", email="ann@example.org", password=PASSWORD)
    forgetful = Player()
    assert [forgetful.sign_in("ann", "wrong").status for _ in range(10)][-1] == 429
    forgetful.submit("/account/reset/", email="ANN@example.org")
    link = re.search(r"http://testserver\S+", mailoutbox[0].body)[0]
    forgetful.submit(forgetful.get(link).response.request["PATH_INFO"], **NEW_PASSWORD)
    assert "damaged" not in forgetful.get("/").text()
    forgetful.sign_in("ann", NEW_PASSWORD["new_password1"])
    assert forgetful.get("/account/").text("bdi") == "ann"
    assert "expired or was already used" in Player().get(link).text()


def test_a_link_opened_where_another_is_signed_in_says_whose_password_changed(player, mailoutbox):
    Player().sign_up("ann", email="ann@example.org")
    ask_for_reset("ann@example.org")
    player.sign_up("bob")

    page = player.submit(*links_in(mailoutbox[0]), **NEW_PASSWORD)

    assert page.text(".banner") == (
        "The other account’s password was changed. To use that account, sign out of this one."
    )
    assert page.text("bdi") == "bob"
    assert "You are signed in" in Player().sign_in("ann", NEW_PASSWORD["new_password1"]).note


def test_the_limit_is_the_same_for_an_address_that_no_account_has(monkeypatch):
    monkeypatch.setattr(
        "solitaire.accounts.resets.RESET_MAILS", replace(limits.RESET_MAILS, per_minute=2)
    )
    Player().sign_up("ann", email="ann@example.org")
    for client, address in [("127.0.0.2", "ann@example.org"), ("127.0.0.3", "bob@example.org")]:
        pages = [Player(address=client).submit("/account/reset/", email=address) for _ in range(3)]
        assert [page.status for page in pages] == [200, 200, 429]


def test_a_request_sends_one_mail_however_many_accounts_share_the_address(mailoutbox):
    names = [f"visit spam.example {number}" for number in range(3)]
    for name, local_part in zip(names, ["Victim", "VICTIM", "victim"], strict=True):
        Player().sign_up(name, email=f"{local_part}@example.org")

    ask_for_reset("vicTim@example.org")

    (mail,) = mailoutbox
    assert (mail.to, "spam" in mail.body) == (["victim@example.org"], False)
    assert [Player().get(link).text("bdi") for link in links_in(mail)] == names


@pytest.mark.parametrize(
    ("given", "asked", "sent_to"),
    [
        ("Bob@example.org\u200b", "bob@example.org", "Bob@example.org"),
        ("\ufeffbob@exam\u00adple.org", "\u202abob@example.org\u202c\u00a0", "bob@example.org"),
        ("bob@example.org", "ｂｏｂ＠ｅｘａｍｐｌｅ．ｏｒｇ", "bob@example.org"),
        ("Bob B. <bob@example.org>", "mailto:bob@example.org.", "bob@example.org"),
        ("<bob@example.org>", "bob@example。org", "bob@example.org"),
        ("bob@straße.example", "bob@straße.example", "bob@xn--strae-oqa.example"),
        ("bob@xn--bcher-kva.example", "BOB@BÜCHER.example", "bob@xn--bcher-kva.example"),
        ("bob@نامه\u200cای.example", "bob@نامه\u200cای.example", "bob@xn--mgba3gch31f060k.example"),
    ],
    ids=ascii,
)
def test_an_address_matches_and_arrives_however_it_was_typed(mailoutbox, given, asked, sent_to):
    Player().sign_up("bob", email=given)
    ask_for_reset(asked)
    assert [mail.message()["To"] for mail in mailoutbox] == [sent_to]


def test_a_domain_that_only_looks_alike_is_another(mailoutbox):
    Player().sign_up("bob", email="bob@straße.example")
    assert ask_for_reset("bob@strasse.example").status == 200
    assert not mailoutbox


@pytest.mark.parametrize(
    "address",
    [
        *("a@\ufffd.org", f"a@{'é' * 60}.org", "a@אa.org"),
        *("=?utf-8?q?=0A?=@example.org", '"\x1b[2J"@example.org'),
    ],
    ids=["no such letter", "too long", "two directions", "an encoded line break", "an escape"],
)
def test_an_address_that_no_mail_can_reach_is_refused_by_every_form(player, mailoutbox, address):
    player.sign_up("ann", email="ann@bücher.example")
    Account.objects.update(email=address)  # as an earlier release accepted it

    for page in (
        ask_for_reset(address),
        Player().sign_up("bob", email=address),
        player.submit("/account/email/", email=address, password=PASSWORD),
    ):
        assert "Mail can’t be sent to that address" in page.text(".error")
    assert "on its way" in ask_for_reset("a@example.org").text(".banner")
    assert not mailoutbox
