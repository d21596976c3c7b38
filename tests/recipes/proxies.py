"""Caddy and nginx on loopback, from their recipes, with a certificate made for the test.

Each also sends `Referrer-Policy: no-referrer`, as many hardening guides tell operators to.
"""

import os
import re
import subprocess
from contextlib import contextmanager

import trustme

from tests.processes.watching import eventually, is_free
from tests.recipes.files import recipe
from tests.support.servers import free_port


@contextmanager
def proxy(name, folder, port, game_port, more="", plain_port=None):
    """`more` goes into Caddy's site, beside the game."""
    folder.mkdir(exist_ok=True)
    pem = folder / "certificate.pem"
    trustme.CA().issue_cert("localhost").private_key_and_cert_chain_pem.write_to_path(pem)
    text = recipe(name, {"127.0.0.1:8000": f"127.0.0.1:{game_port}"})
    if name.endswith(".caddy"):
        command = _caddy(text, folder / name, port, pem, more)
    else:
        command = _nginx(text, folder / name, {"443": port, "80": plain_port or free_port()}, pem)
    env = os.environ | dict.fromkeys(("XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    with subprocess.Popen(command, env=env) as process:
        try:
            assert eventually(lambda: process.poll() is not None or not is_free(port))
            assert process.poll() is None
            yield process
        finally:
            process.terminate()


def _caddy(text, file, port, pem, more):
    site = f"localhost:{port} {{\nbind 127.0.0.1\ntls {pem} {pem}\n"
    site += f"header Referrer-Policy no-referrer {{\ndefer\n}}\n{more}"
    file.write_text("{\nadmin off\nauto_https off\n}\n" + re.sub(r"(?m)^\S+ \{", site, text))
    return ["caddy", "run", "--adapter", "caddyfile", "--config", file]


def _nginx(text, file, ports, pem):
    def on_loopback(found):
        return f"listen {'[::1]' if found[1] else '127.0.0.1'}:{ports[found[2]]}"

    text = re.sub(r"/etc/ssl/\S+\.pem", str(pem), text)
    text = re.sub(r"listen (\[::\]:)?(\d+)", on_loopback, text)
    text = re.sub(r"server_name \S+;", "server_name localhost;", text)
    file.write_text(
        f"daemon off; pid {file}.pid; error_log stderr; events {{}}\n"
        f"http {{ access_log off; add_header Referrer-Policy no-referrer always;\n{text}}}"
    )
    return ["nginx", "-c", file]
