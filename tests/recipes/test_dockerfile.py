"""The Dockerfile's steps, replayed in a folder with Debian's Python. No image is built."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.processes.watching import LINE, records
from tests.recipes.files import recipe
from tests.support.client import Player
from tests.support.servers import CHECKOUT, await_health, free_port, launched

pytestmark = pytest.mark.recipes


def test_the_steps_give_a_healthy_server_that_is_not_root_and_keeps_its_volume(open_folder):
    port, python = free_port(), open_folder / "python"
    here = {"/src": open_folder / "src", "/data": open_folder / "data"}
    text = recipe("Dockerfile", here | {"8000": port, "0.0.0.0": "127.0.0.1"})
    env, said = {"PATH": f"{python}/bin:/usr/bin:/bin"}, {}
    for step, rest in (line.split(" ", 1) for line in text.splitlines() if line[0] != "#"):
        said[step] = rest
        if step == "FROM":
            subprocess.run(["/usr/bin/python3", "-m", "venv", python], check=True)
        elif step == "COPY":
            *sources, target = rest.split()
            Path(target).mkdir(exist_ok=True)
            for source in (CHECKOUT / name for name in sources):
                if source.is_dir():
                    ignore = shutil.ignore_patterns("*.mo")  # as in a fresh clone
                    shutil.copytree(source, target, ignore=ignore, dirs_exist_ok=True)
                else:
                    shutil.copy(source, target)
        elif step == "RUN":
            subprocess.run(rest, shell=True, env=os.environ | env, check=True)
        elif step == "ENV":
            env.update([rest.split("=")])

    user, group = said["USER"].split(":")
    as_user = ["setpriv", f"--reuid={user}", f"--regid={group}", "--clear-groups", "env", "-C", "/"]
    check = [*as_user, *json.loads(said["HEALTHCHECK"].partition("CMD")[2])]
    player = Player(port, {"Accept-Language": "de"})
    for moves in (1, 2):
        with launched([*as_user, *json.loads(said["CMD"])], env, port) as server:
            await_health(server)
            assert subprocess.run(check, env=env).returncode == 0
            assert "Rückgängig" in player.open("scorpion", 4).text
            player.play(LINE[moves - 1])
            assert records(player) == [(4, "playing", moves)]
    assert subprocess.run(check, env=env, capture_output=True).returncode == 1
    assert said["VOLUME"] == env["SCORPION_DATA_DIR"]
    assert (here["/data"] / "scorpion.sqlite3").stat().st_uid == int(user) != 0
