"""The systemd units: checked by systemd, and their commands run as they are written."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from tests.processes.sites import Site
from tests.processes.watching import LINE, records
from tests.recipes.files import recipe
from tests.support.client import Player
from tests.support.servers import await_health, environment, free_port, launched

pytestmark = pytest.mark.recipes

UNITS = ("scorpion.service", "scorpion-backup.service", "scorpion-backup.timer")
HERE = {"/opt/scorpion/bin": Path(sys.executable).parent}


def commands(unit, changes):
    lines = re.findall(r"(?m)^ExecStart=(.*)", recipe(unit, HERE | changes))
    return [shlex.split(line.replace("%%", "%").replace("$$", "$")) for line in lines]


def test_systemd_accepts_the_units_and_finds_them_hardened(tmp_path):
    for unit in UNITS:
        (tmp_path / unit).write_text(recipe(unit, HERE))

    def analyze(*arguments):
        run = subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)
        return run.returncode, run.stderr

    assert analyze("verify", *(tmp_path / unit for unit in UNITS)) == (0, "")
    for unit in UNITS[:2]:
        assert analyze("security", "--offline=yes", "--threshold=25", tmp_path / unit) == (0, "")


def test_the_service_serves_and_the_backup_keeps_the_last_seven(tmp_path):
    port, backups = free_port(), tmp_path / "backups"
    variables = recipe("scorpion.env", {"/var/lib/scorpion": tmp_path / "data"})
    env = environment(tmp_path, dict(re.findall(r"(?m)^(\w+)=(.*)", variables)))
    older = [f"2001-01-0{day}-000000" for day in range(1, 10)]
    for name in [*older, "by-hand"]:
        (backups / name).mkdir(parents=True)
        (backups / name / "scorpion.sqlite3").touch()

    (serve,) = commands("scorpion.service", {"8000": port})
    with launched(serve, env, port) as server:
        await_health(server)
        player = Player(port)
        player.open("scorpion", 4)
        player.play(LINE[0])
        for command in commands("scorpion-backup.service", {}):
            subprocess.run(command, env=env, cwd=backups, check=True)

    *kept, newest, by_hand = sorted(backups.iterdir())
    assert [path.name for path in (*kept, by_hand)] == [*older[-6:], "by-hand"]
    with Site(newest, {}).serving() as restored:
        assert records(player.tab(restored.port)) == [(4, "playing", 1)]
