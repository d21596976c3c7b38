"""The set-up behind an HTTPS proxy. The tests send the headers that the proxy would."""

import pytest

from tests.processes.watching import LINE, columns, columns_after
from tests.support.client import Player

HOST = "cards.example.org"
PUBLIC_URL = f"https://{HOST}"
PROXIED = {"Host": HOST, "X-Forwarded-Proto": "https", "Origin": PUBLIC_URL}


@pytest.fixture(scope="module")
def port(site):
    with site.serving(SCORPION_PUBLIC_URL=PUBLIC_URL) as server:
        yield server.port


def test_the_deployment_check_is_clean(site):
    result = site.run("check", "--deploy", SCORPION_PUBLIC_URL=PUBLIC_URL)

    assert (result.returncode, result.stderr) == (0, "")
    assert "no issues (2 silenced)" in result.stdout


def test_cookies_are_secure_and_hsts_is_sent(port):
    headers = Player(port, PROXIED).open("scorpion", 4).headers

    cookies = headers.get_all("Set-Cookie")
    names = sorted(cookie.partition("=")[0].rpartition("_")[2] for cookie in cookies)
    assert names == ["csrftoken", "sessionid"]
    assert all("; Secure" in cookie and "; HttpOnly" in cookie for cookie in cookies)
    assert headers["Strict-Transport-Security"] == "max-age=31536000"


def test_a_move_works_from_the_public_address_and_from_no_other(port):
    player = Player(port, PROXIED)
    player.open("scorpion", 4)
    elsewhere = player.tab()
    elsewhere.headers["Origin"] = "https://other.example.org"

    assert elsewhere.send("deal").status == 403
    assert columns(player.play(LINE[0])) == columns_after(LINE[:1])


def test_plain_http_is_redirected_except_for_the_health_check(port):
    direct = Player(port)

    assert direct.get("/?seed=4").headers["Location"] == f"{PUBLIC_URL}/?seed=4"
    assert direct.get("/healthz").status == 200


def test_another_host_name_is_refused(port):
    assert Player(port, PROXIED | {"Host": "other.example.org"}).get("/").status == 400


def test_without_the_public_address_the_log_says_why_moves_are_refused(server):
    player = Player(server.port, PROXIED)
    player.open("scorpion", 4)

    assert player.send(LINE[0]).status == 403
    (line,) = [line for line in server.log.read_text().splitlines() if PUBLIC_URL in line]
    assert "set SCORPION_PUBLIC_URL" in line


def test_a_header_with_underscores_cannot_pass_for_the_proxys(port):
    assert Player(port, {"Host": HOST, "X_Forwarded_Proto": "https"}).get("/").status == 301
