import subprocess

from benchmarks.running import MANAGE, environment

# In a process of its own, because importing the application changes the whole interpreter.
RETIRE_A_THREAD = """
import gc, threading
import scorpion_site.wsgi
from django.db import connection

def work():
    connection.ensure_connection()
    opened.append(connection.connection)

gc.disable()
opened, thread = [], threading.Thread(target=work)
thread.start()
thread.join()
opened[0].execute("SELECT 1")
"""


def test_a_thread_that_ends_closes_its_database_connection(tmp_path):
    result = subprocess.run(
        [*MANAGE, "shell", "--no-imports", "--command", f"exec({RETIRE_A_THREAD!r}, {{}})"],
        env=environment(tmp_path),
        capture_output=True,
        text=True,
    )

    assert "Cannot operate on a closed database" in result.stderr
