"""Password-reset mail, through an encrypted mail server on loopback that wants a password."""

import email
import email.policy
import re
import ssl
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.effort import then_slow
from tests.processes.watching import eventually
from tests.support.client import Player
from tests.support.servers import free_port


class Mailbox:
    def __init__(self):
        self.mails, self.refuses_at = [], ""

    def check_login(self, server, session, envelope, mechanism, login):
        is_encrypted = server.transport.get_extra_info("ssl_object") is not None
        return AuthResult(success=is_encrypted and login == (b"post@master", b"p/ss"))

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refuses_at == "RCPT":
            return "554 Not for you"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.refuses_at == "DATA" or not session.authenticated:
            return "554 Not today"
        self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        return "250 OK"


@pytest.fixture(scope="module", params=then_slow("smtp+tls", "smtps"))
def mailing(request, site, tmp_path_factory):
    """A site with one member who gave an address, and the mailbox behind it."""
    authority, trusted = trustme.CA(), tmp_path_factory.mktemp("mail") / "authority.pem"
    authority.cert_pem.write_to_path(trusted)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    mailbox, port = Mailbox(), free_port()
    smtp = Controller(
        mailbox,
        hostname="127.0.0.1",
        port=free_port(),
        authenticator=mailbox.check_login,
        auth_require_tls=False,  # it would not count smtps, so the mailbox checks
        **{"ssl_context" if request.param == "smtps" else "tls_context": context},
    )
    serving = site.serving(
        port=port,
        SCORPION_PUBLIC_URL=f"http://127.0.0.1:{port}",
        SCORPION_EMAIL_URL=f"{request.param}://post%40master:p%2Fss@127.0.0.1:{smtp.port}",
        SCORPION_EMAIL_FROM="cards@example.org",
        SSL_CERT_FILE=str(trusted),
    )
    with ExitStack() as running:
        smtp.start()
        running.callback(smtp.stop)
        server = running.enter_context(serving)
        address = f"{request.param}@example.org"
        Player(port).sign_up(request.param.replace("+", " "), email=address)
        yield server, mailbox, address


def ask_for_reset(server, address):
    player = Player(server.port)
    player.get("/account/reset/")
    answer = player.post("/account/reset/", email=address)
    return player.get(answer.headers["Location"]) if answer.status == 302 else answer


def test_the_mail_arrives_with_a_link_that_works(mailing):
    server, mailbox, address = mailing

    assert "on its way" in ask_for_reset(server, address).text

    (mail,) = eventually(lambda: mailbox.mails)
    assert (mail["From"], mail["To"]) == ("cards@example.org", address)
    (link,) = re.findall(rf"{server.url}/account/\S+", mail.get_content())
    assert 'name="new_password1"' in Player(server.port).get(urlsplit(link).path).text


def test_the_player_and_the_log_are_told_when_the_mail_server_refuses(mailing, monkeypatch):
    server, mailbox, address = mailing
    monkeypatch.setattr(mailbox, "refuses_at", "RCPT")

    for asked in (address, "nobody@example.org"):
        page = ask_for_reset(server, asked).text
        assert "could not be sent" in page
        assert "on its way" not in page
    assert "Not for you" in server.log.read_text()


def test_a_refusal_that_only_a_real_mail_meets_gives_no_account_away(mailing, monkeypatch):
    server, mailbox, address = mailing
    monkeypatch.setattr(mailbox, "refuses_at", "DATA")

    for asked in (address, "nobody@example.org"):
        assert "on its way" in ask_for_reset(server, asked).text
    assert eventually(lambda: "Not today" in server.log.read_text())
