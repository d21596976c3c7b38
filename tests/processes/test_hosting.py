"""Beside other applications: under a path, at any address, and within a CPU quota."""

import json
import os
import re
import subprocess
import sys
from importlib import metadata
from urllib.request import ProxyHandler, build_opener

import pytest

from tests.processes.watching import LINE, eventually, records, refusal
from tests.support.client import Player
from tests.support.servers import SERVE, free_port, launched

PROXIED = {"Host": "example.org", "X-Forwarded-Proto": "https", "Origin": "https://example.org"}


@pytest.fixture(scope="module")
def under_a_path(site):
    with site.serving(SCORPION_PUBLIC_URL="https://example.org/our/cards/") as server:
        yield server.port


@pytest.mark.parametrize("sent", ["/our/cards", ""], ids=["kept", "stripped"])
def test_under_a_path_every_address_has_it(under_a_path, sent):
    player = Player(under_a_path, PROXIED)
    table = player.get(f"{sent}/?seed=4")
    assert player.post(f"{sent}/play/", actions="2C-2").outcome == "done"
    pages = [player.get(sent + path) for path in ("/stats/", "/rules/", "/account/sign-in/", "/x")]
    html = " ".join(page.text for page in (table, *pages))
    links = set(re.findall(r'="(?:https://example\.org)?(/[^"]*)"', html))
    links |= set(re.findall(r'"(/[^"]*)"', player.get(f"{sent}/worker.js").text))
    links.add(json.loads(player.get(f"{sent}/manifest.webmanifest").text)["start_url"])
    links |= {player.get(sent + path).headers["Location"] for path in ("/rules", "/rules/).")}

    assert len(links) > 40
    assert [link for link in links if not link.startswith("/our/cards/")] == []
    for link in (link for link in links if re.search(r"\.(css|js|svg|png)$", link)):
        assert player.get(sent + link.removeprefix("/our/cards")).status == 200, link
    assert all("Path=/our/cards;" in cookie for cookie in table.headers.get_all("Set-Cookie"))
    assert player.get(sent or "/").data("seed") == "4"
    assert Player(under_a_path).get(f"{sent}/healthz").status == 200


def test_a_path_that_the_game_uses_itself_is_refused(site):
    result = site.run("--port", free_port(), SCORPION_PUBLIC_URL="https://example.org/stats")
    assert "SCORPION_PUBLIC_URL must not have the path /stats" in refusal(result)


@pytest.mark.parametrize(
    ("typed", "host"),
    [
        ("https://Spaß.example:443", "xn--spa-7ka.example"),
        ("https://[2001:DB8:0::1]", "[2001:db8::1]"),
    ],
)
def test_an_international_or_ipv6_address_is_served(site, typed, host):
    with site.serving(SCORPION_PUBLIC_URL=typed) as server:
        player = Player(server.port, PROXIED | {"Host": host, "Origin": f"https://{host}"})
        assert player.open("scorpion", 4).data("share").startswith(f"https://{host}/?")
        assert player.play(LINE[0]).outcome == "done"


def test_two_installations_in_one_browser_keep_their_own_games(server, empty_site):
    with empty_site.serving() as neighbour:
        here = Player(server.port)
        there = here.tab(neighbour.port)
        for player, seed in ((here, 4), (there, 7)):
            player.open("scorpion", seed)
        for player in (here, there):
            player.play("deal")
        assert records(here) + records(there) == [(4, "playing", 1), (7, "playing", 1)]


def test_the_host_may_be_in_brackets(site, tmp_path):
    port, log = free_port(), tmp_path / "log"
    arguments = [*SERVE, "--host", "[::1]", "--port", str(port), "--workers", "1"]
    with launched(arguments, site.environment(), port, log):
        assert f"http://[::1]:{port}/" in eventually(log.read_text)
        assert build_opener(ProxyHandler({})).open(f"http://[::1]:{port}/healthz").status == 200


def test_the_workers_keep_within_a_containers_quota(site):
    if os.geteuid() or len(os.sched_getaffinity(0)) < 2:
        pytest.skip("It needs root, to stage a quota, and two cores.")
    stage = "mount -t tmpfs none /sys/fs/cgroup && echo 100000 100000 > /sys/fs/cgroup/cpu.max"
    count = "from solitaire.solver.survey import usable_cores; print(usable_cores())"
    command = ["unshare", "--mount", "sh", "-c", f'{stage} && exec "$@"', "sh", sys.executable]
    assert subprocess.check_output([*command, "-c", count], text=True, timeout=60) == "1\n"


@pytest.mark.parametrize("command", ["--port 1", "backup somewhere", "players"])
def test_a_quoted_folder_is_refused_by_every_command(site, command):
    line = refusal(site.run(*command.split(), SCORPION_DATA_DIR='"/srv/cards"'))
    assert "SCORPION_DATA_DIR must not have quotes" in line


@pytest.mark.parametrize("asked", ["--version", "version", "serve --version"])
def test_the_version_is_ours(site, asked):
    version = metadata.version("scorpion-solitaire")
    assert site.run(*asked.split()).stdout == f"Scorpion Solitaire {version}\n"


def test_commands_can_be_piped_under_cp1252(site, player):
    player.sign_up("Ёжик")
    solved = site.run("solve", "1-12", PYTHONIOENCODING="cp1252")
    assert re.search(r"\w[SHCD] lies on \w+[SHCD]", solved.stdout)
    assert (solved.returncode, site.run("players", PYTHONIOENCODING="cp1252").returncode) == (0, 0)


@pytest.mark.parametrize("command", ["players", "changepassword ann"])
def test_a_command_on_the_wrong_folder_makes_nothing_there(site, tmp_path, command):
    result = site.run(*command.split(), SCORPION_DATA_DIR=str(tmp_path / "typo"), DATABASE_URL="")
    assert "typo holds no database" in refusal(result)
    assert list(tmp_path.iterdir()) == []


def test_a_misspelt_setting_is_logged(site, tmp_path):
    with site.serving(log=tmp_path / "log", SCORPION_SIGNUP="0", SCORPION_PORT="tcp://x") as server:
        (line,) = [line for line in server.log.read_text().splitlines() if "WARNING" in line]
    assert line.endswith(
        "SCORPION_SIGNUP is no setting, and is ignored. Is SCORPION_SIGN_UP meant?"
    )
