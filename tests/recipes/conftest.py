import shutil
import tempfile
from pathlib import Path

import pytest


@pytest.fixture
def open_folder():
    """One that other users can enter, as pytest's own cannot be."""
    folder = Path(tempfile.mkdtemp())
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)
