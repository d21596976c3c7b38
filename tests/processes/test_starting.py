"""Starting, and the one-line reasons for not starting."""

import shutil
import socket
import stat
import sys
from contextlib import ExitStack

import pytest

from tests.processes.watching import (
    LINE,
    columns,
    columns_after,
    eventually,
    is_free,
    refusal,
)
from tests.support.client import Player
from tests.support.servers import CHECKOUT, SERVE, await_health, free_port, launched


@pytest.mark.slow
def test_two_servers_can_start_at_once_on_an_empty_database(empty_site, tmp_path):
    first_env = empty_site.environment()
    second_env = first_env
    if empty_site.postgresql_url:  # as on two machines, which share only the database and a key
        first_env = empty_site.environment(SCORPION_SECRET_KEY="0123456789" * 5)
        second_env = first_env | {"SCORPION_DATA_DIR": str(tmp_path)}
    with ExitStack() as running:
        servers = []
        for env in (first_env, second_env):
            port = free_port()
            arguments = [*SERVE, "--port", str(port), "--workers", "1"]
            servers.append(running.enter_context(launched(arguments, env, port)))
        for server in servers:
            await_health(server)

        player = Player(servers[0].port)
        player.open("scorpion", 4)
        assert columns(player.tab(servers[1].port).play(LINE[0])) == columns_after(LINE[:1])


def test_runserver_works_on_an_empty_data_folder_and_shows_an_edited_template(empty_site, tmp_path):
    for part in ("scorpion_site", "solitaire", "templates"):
        shutil.copytree(CHECKOUT / part, tmp_path / part)
    port = free_port()
    manage = shutil.copy(CHECKOUT / "manage.py", tmp_path)
    arguments = [sys.executable, manage, "runserver", f"127.0.0.1:{port}"]
    with launched(arguments, empty_site.environment(), port, tmp_path / "log") as server:
        await_health(server)
        player = Player(port)
        player.open("scorpion", 4)

        assert columns(player.play(LINE[0])) == columns_after(LINE[:1])
        assert player.hint().data("hint")
        assert player.get("/static/solitaire/img/icon.svg").status == 200

        def shows_an_edit():  # made again, as the reloader may not have begun to watch
            for template in ("table/stats.html", "cards/face.html"):
                (tmp_path / "templates" / template).write_text(f"Edited {template}")
            page = player.get("/").text
            return "Edited table/stats.html" in page and "Edited cards/face.html" in page

        assert eventually(shows_an_edit)
    assert eventually(lambda: is_free(port))


def test_workers_also_start_without_fork_as_on_macos_and_windows(site):
    spawn = "import multiprocessing as m; c = m.get_context; m.get_context = lambda _: c('spawn')"
    with site.serving(python=spawn) as server:
        assert columns(Player(server.port).open("scorpion", 4)) == columns_after([])


def test_the_generated_secret_key_is_private(site, server):
    assert stat.S_IMODE((site.folder / "secret-key").stat().st_mode) == 0o600


def test_any_wsgi_server_plays_searches_and_prunes_with_no_cron_job(site, server, player):
    leaver = Player(server.port)
    for each in (player, leaver):
        each.open("scorpion", 4)
        each.play(LINE[0])
    gone = f"'{leaver.cookie('sessionid')}'"
    site.sql(f"UPDATE django_session SET expire_date = '2020-01-01' WHERE session_key = {gone}")

    port = free_port()
    plain = (
        "from wsgiref.simple_server import make_server; from scorpion_site.wsgi import application;"
        f"make_server('127.0.0.1', {port}, application).serve_forever()"
    )
    with launched([sys.executable, "-c", plain], site.environment(), port) as other:
        await_health(other)
        assert player.tab(port).hint().data("hint")
        assert eventually(
            lambda: not site.sql(f"SELECT 1 FROM django_session WHERE session_key = {gone}")
        )

    assert site.sql(f"SELECT 1 FROM solitaire_gamerecord WHERE guest_id = {gone}") == []
    assert columns(player.play(LINE[1])) == columns_after(LINE[:2])


def test_a_port_that_another_program_holds_is_explained(site):
    with socket.create_server(("127.0.0.1", 0)) as holder:
        port = holder.getsockname()[1]
        assert f"Port {port} is already in use" in refusal(site.run("--port", port))


def test_a_port_that_another_copy_holds_is_not_shared(site, server):
    assert "already in use" in refusal(site.run("serve", "--port", server.port))


def test_an_unwritable_data_folder_is_explained(site, tmp_path):
    (tmp_path / "file").touch()  # permissions would not stop root
    folder = tmp_path / "file" / "data"

    line = refusal(site.run("--port", free_port(), SCORPION_DATA_DIR=str(folder)))

    assert f"{folder} cannot be written to" in line


def test_a_database_that_cannot_be_opened_is_explained(empty_site):
    (empty_site.folder / "scorpion.sqlite3").write_text("This is not a database. " * 10)
    nobody_home = f"postgres://user:hunter2@127.0.0.1:{free_port()}/cards"
    url = nobody_home if empty_site.postgresql_url else ""

    line = refusal(empty_site.run("--port", free_port(), DATABASE_URL=url))

    assert "cannot be used" in line
    assert "hunter2" not in line


@pytest.mark.parametrize(
    ("name", "value"), [("SCORPION_PUBLIC_URL", "cards.example.org"), ("DATABASE_URL", "nonsense")]
)
def test_a_bad_setting_is_named(site, name, value):
    assert f"{name} must" in refusal(site.run("--port", free_port(), **{name: value}))


@pytest.mark.parametrize(("option", "value"), [("--port", 70000), ("--workers", 0)])
def test_a_bad_option_is_named(site, option, value):
    assert f"{option} must" in refusal(site.run("--port", free_port(), option, value))


def test_createsuperuser_says_that_there_are_none(site):
    assert "no superusers" in refusal(site.run("createsuperuser", "--noinput", "--username", "ann"))


@pytest.mark.parametrize(
    ("arguments", "output"),
    [("--help", "backup"), ("serve --help", "--workers"), ("solve --json 4", '"winnable"')],
)
def test_help_and_solve_need_no_data_folder(site, tmp_path, arguments, output):
    (tmp_path / "file").touch()  # permissions would not stop root

    result = site.run(*arguments.split(), SCORPION_DATA_DIR=str(tmp_path / "file" / "data"))

    assert (result.returncode, result.stderr) == (0, "")
    assert output in result.stdout
