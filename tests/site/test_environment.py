import os
import re
import stat
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.exceptions import ImproperlyConfigured

from scorpion_site import database_settings, environment, mail_settings, public_address
from tests.support.servers import CHECKOUT


@pytest.fixture(autouse=True)
def env(monkeypatch):
    """The only variables that the code under test can see."""
    variables = {}
    monkeypatch.setattr(environment, "text", lambda name: variables.get(name, ""))
    return variables


def refusal(read, *arguments):
    with pytest.raises(ImproperlyConfigured) as caught:
        read(*arguments)
    (line,) = str(caught.value).splitlines()
    return line


def test_space_around_a_value_is_ignored(monkeypatch):
    monkeypatch.undo()
    monkeypatch.setenv("SCORPION_PROXY_COUNT", " 2\n")
    assert environment.count("SCORPION_PROXY_COUNT", 0) == 2


@pytest.mark.parametrize(
    "value",
    ['"hunter2"', " 'hunter2' ", "“hunter2”", '""', "hunter2 # mine", "\t# hunter2", "# hunter2"],
)
def test_quotes_and_comments_from_an_env_file_are_refused(monkeypatch, value):
    monkeypatch.undo()
    monkeypatch.setenv("SCORPION_SECRET_KEY", value)
    line = refusal(environment.text, "SCORPION_SECRET_KEY")
    assert line.startswith("SCORPION_SECRET_KEY must not")
    assert "hunter2" not in line


@pytest.mark.parametrize("value", ["#a#b", "/srv/ann's cards", '"The Cards" <cards@example.org>'])
def test_a_quote_or_a_hash_that_belongs_to_a_value_stays(monkeypatch, value):
    monkeypatch.undo()
    monkeypatch.setenv("SCORPION_EMAIL_FROM", value)
    assert environment.text("SCORPION_EMAIL_FROM") == value


@pytest.mark.parametrize(
    ("value", "meaning"), [("", False), ("0", False), ("Off", False), ("1", True), ("TRUE", True)]
)
def test_flags(env, value, meaning):
    env["FLAG"] = value
    assert environment.flag("FLAG") is meaning


def test_a_bad_flag_is_refused(env):
    env["FLAG"] = "maybe"
    assert refusal(environment.flag, "FLAG") == "FLAG must be 1 or 0, not 'maybe'."


@pytest.mark.parametrize(("value", "number"), [("", 7), ("0", 0), ("12", 12)])
def test_counts(env, value, number):
    env["COUNT"] = value
    assert environment.count("COUNT", 7) == number


@pytest.mark.parametrize("value", ["-1", "1.5", "two", "²"])
def test_a_bad_count_is_refused(env, value):
    env["COUNT"] = value
    assert "COUNT must be a whole number" in refusal(environment.count, "COUNT", 0)


def test_the_public_url_is_optional(env):
    assert public_address.read() is None
    env["SCORPION_PUBLIC_URL"] = "https://Cards.example.org:8443/"
    assert public_address.read() == ("https", "cards.example.org", "cards.example.org:8443", "")


@pytest.mark.parametrize(
    "value",
    [
        "cards.example.org",
        "ftp://cards.example.org",
        "https://",
        "https://example.org/my cards",
        "https://example.org/a/../b",
        "https://example.org//cards",
        "https://my_host",
        "https://example.org:port",
        "https://example.org:0",
        "https://[::1",
        "https://user:hunter2@example.org",
    ],
)
def test_a_bad_public_url_is_refused(env, value):
    env["SCORPION_PUBLIC_URL"] = value
    line = refusal(public_address.read)
    assert line.startswith("SCORPION_PUBLIC_URL must")
    assert "hunter2" not in line


def test_the_data_folder_is_made_private(env, tmp_path):
    env["SCORPION_DATA_DIR"] = str(tmp_path / "new" / "data")
    assert stat.S_IMODE(environment.writable_data_dir().stat().st_mode) == 0o700


def test_the_data_folder_defaults_to_the_users(monkeypatch, tmp_path):
    monkeypatch.setattr(
        environment.platformdirs, "user_data_dir", lambda name, **_: str(tmp_path / name)
    )
    assert environment.data_dir() == tmp_path / "scorpion"


def test_a_data_folder_that_is_a_file_is_refused(env, tmp_path):
    (tmp_path / "file").touch()
    env["SCORPION_DATA_DIR"] = str(tmp_path / "file")
    assert "Set SCORPION_DATA_DIR" in refusal(environment.writable_data_dir)


def test_servers_that_start_together_agree_on_one_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = set(pool.map(environment.secret_key, [tmp_path] * 8))
    assert keys == {(tmp_path / "secret-key").read_text()}
    assert {path.name for path in tmp_path.iterdir()} == {"secret-key", "startup.lock"}


def test_each_site_gets_its_own_key_even_without_hard_links(monkeypatch, tmp_path_factory):
    monkeypatch.delattr(os, "link")
    first, second = (environment.secret_key(tmp_path_factory.mktemp("site")) for _ in range(2))
    assert first != second


def test_a_given_key_is_used_and_not_stored(env, tmp_path):
    env["SCORPION_SECRET_KEY"] = "k" * 50
    assert environment.secret_key(tmp_path) == "k" * 50
    assert list(tmp_path.iterdir()) == []


def test_a_short_key_is_refused_by_its_source(env, tmp_path):
    (tmp_path / "secret-key").write_text("short")
    assert refusal(environment.secret_key, tmp_path).startswith(str(tmp_path / "secret-key"))
    env["SCORPION_SECRET_KEY"] = "short"
    assert refusal(environment.secret_key, tmp_path).startswith("SCORPION_SECRET_KEY")


def test_an_unreadable_key_file_is_explained(tmp_path):
    (tmp_path / "secret-key").mkdir()
    assert "secret-key cannot be used" in refusal(environment.secret_key, tmp_path)


def test_the_database_defaults_to_sqlite_in_the_data_folder(tmp_path):
    assert database_settings.database(tmp_path)["NAME"] == tmp_path / "scorpion.sqlite3"


def test_a_postgresql_url_may_override_the_default_options(env, tmp_path):
    env["DATABASE_URL"] = "postgres://ann:p%40ss@db.example.org/cards?connect_timeout=9"
    config = database_settings.database(tmp_path)
    assert (config["USER"], config["PASSWORD"], config["NAME"]) == ("ann", "p@ss", "cards")
    assert config["OPTIONS"]["connect_timeout"] == 9
    assert "lock_timeout" in config["OPTIONS"]["options"]


@pytest.mark.parametrize(
    "value",
    ["hunter2", "mysql://u:hunter2@h/n", "postgres://u:hunter2@h", "postgres://u:hunter2@h:x/n"],
)
def test_a_bad_database_url_is_refused_without_its_password(env, tmp_path, value):
    env["DATABASE_URL"] = value
    line = refusal(database_settings.database, tmp_path)
    assert line.startswith("DATABASE_URL must")
    assert "hunter2" not in line


@pytest.mark.parametrize("version", [(), (3, 2, 9), (3, 3, 5)])
def test_a_missing_or_old_postgresql_driver_is_explained(env, monkeypatch, tmp_path, version):
    env["DATABASE_URL"] = "postgres://db.example.org/cards"
    monkeypatch.setattr(database_settings, "_driver_version", lambda: version)
    assert "pip install" in refusal(database_settings.database, tmp_path)


@pytest.mark.parametrize(
    ("scheme", "expected"),
    [("smtp", (25, False, False)), ("smtp+tls", (587, True, False)), ("smtps", (465, False, True))],
)
def test_the_mail_scheme_chooses_the_port_and_encryption(env, scheme, expected):
    env["SCORPION_PUBLIC_URL"] = "https://cards.example.org"
    env["SCORPION_EMAIL_URL"] = f"{scheme}://ann%40example.org:p%2Fss@localhost"
    mail = mail_settings.mail_server()
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_TLS"], mail["EMAIL_USE_SSL"]) == expected
    assert (mail["EMAIL_HOST_USER"], mail["EMAIL_HOST_PASSWORD"]) == ("ann@example.org", "p/ss")
    assert mail["DEFAULT_FROM_EMAIL"] == "scorpion@cards.example.org"


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("smtp://me:hunter2@mail.test/?tls=True", "nothing after"),
        ("smtps://me:hunter2@mail.test?", "nothing after"),
        ("smtps://me:hunter2@mail.test/inbox", "nothing after"),
        ("smtps://me:123#hunter2@mail.test", "%23"),
        ("smtps://me@example.org:123#hunter2@mail.test", "%23"),
        ("smtps://me:hunter2#@mail.test", "%23"),
        ("smtps://me:123/hunter2@mail.test", "%2F"),
        ("smtps://me:[hunter2]@mail.test", "%5B"),
        ("smtps://me:hunter2@mail..test", "host"),
        ("smtps://me:hunter2@mail.test 465", "host"),
        ('smtps://me:hunter2@mail.test"', "host"),
        ("smtps://me:hunter2\t3@mail.test", "ASCII"),
        ("smtps://me:hunter2é@mail.test", "ASCII"),
        ("smtps://me:hunter2%ff@mail.test", "ASCII"),
        ("smtps://:hunter2@mail.test", "both"),
        ("smtps://hunter2@mail.test", "both"),
        ("smtp://me:hunter2@mail.test", "smtp+tls://"),
        ("smtp://me:hunter2@127.0.0.1.mail.test", "smtp+tls://"),
        ("smtp://me:hunter2@192.0.2.1:587", "smtp+tls://"),
    ],
)
def test_a_mail_url_that_would_be_misread_or_leak_its_password_is_refused(env, url, cause):
    env |= {"SCORPION_PUBLIC_URL": "https://cards.example.org", "SCORPION_EMAIL_URL": url}
    line = refusal(mail_settings.mail_server)
    assert line.startswith("SCORPION_EMAIL_URL ")
    assert (cause in line, "hunter2" in line) == (True, False)


@pytest.mark.parametrize("host", ["localhost", "127.0.0.2:2525", "[::1]/"])
def test_a_password_needs_no_tls_on_loopback(env, host):
    env["SCORPION_PUBLIC_URL"] = "https://cards.example.org"
    env["SCORPION_EMAIL_URL"] = f"smtp://me:p%23 ss@{host}"
    assert mail_settings.mail_server()["EMAIL_HOST_PASSWORD"] == "p# ss"


@pytest.fixture
def sender_of(env):
    env["SCORPION_PUBLIC_URL"] = "https://cards.example.org"
    env["SCORPION_EMAIL_URL"] = "smtp://mail.test"

    def read(typed):
        env["SCORPION_EMAIL_FROM"] = typed
        return mail_settings.mail_server()["DEFAULT_FROM_EMAIL"]

    return read


@pytest.mark.parametrize(
    ("typed", "sender"),
    [
        ("root@myhost", "root@myhost"),
        ("Scorpion™: Cards, Ltd <a@a.org>", '"Scorpion™: Cards, Ltd" <a@a.org>'),
        ("علی\u200cرضا <a@a.org>", "علی\u200cرضا <a@a.org>"),
        ("J. Müller <cards@straße.example>", '"J. Müller" <cards@xn--strae-oqa.example>'),
        ('"Cards, Ltd" <cards@example.org>\u200b', '"Cards, Ltd" <cards@example.org>'),
    ],
)
def test_a_sender_may_have_a_name(sender_of, typed, sender):
    assert sender_of(typed) == sender


@pytest.mark.parametrize(
    "typed",
    [
        "Scorpion",
        "cards@",
        "cards@a..org",
        "cards@[",
        "A <a@a.org>, B <b@a.org>",
        "@a.org",
        "Cards cards@a.org",
        "a@a.org, b@a.org",
        "a@a.org\nBcc: b@a.org",
    ],
)
def test_a_sender_that_is_no_address_is_refused(sender_of, typed):
    assert refusal(sender_of, typed).startswith("SCORPION_EMAIL_FROM must")


def test_mail_is_optional_and_needs_the_public_url(env):
    assert mail_settings.mail_server() == {}
    env["SCORPION_EMAIL_URL"] = "smtp://mail.example.org"
    assert "needs SCORPION_PUBLIC_URL" in refusal(mail_settings.mail_server)


def test_the_settings_that_can_be_misspelt_are_those_in_the_manual():
    manual = (CHECKOUT / "docs/deployment.md").read_text()
    assert set(re.findall(r"(?m)^\| `SCORPION_(\w+)` \|", manual)) == set(environment.SETTINGS)
