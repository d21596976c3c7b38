"""The stylesheets keep to what Safari 15.4, Chrome 109 and Firefox 102 all understand."""

import re
from pathlib import Path

import pytest

import solitaire

SHEETS = sorted((Path(solitaire.__file__).parent / "static/solitaire/css").glob("*.css"))
TOO_NEW = re.compile(
    r"light-dark\(|color-mix\(|:has\(|:modal|@container|\(scripting|subgrid|@starting-style"
    r"|\b(translate|scale|rotate|text-wrap):|\((width|height) *[<>]|&"
)


@pytest.mark.parametrize("sheet", SHEETS, ids=lambda sheet: sheet.name)
def test_a_stylesheet_uses_nothing_too_new(sheet):
    assert not TOO_NEW.search(sheet.read_text())
