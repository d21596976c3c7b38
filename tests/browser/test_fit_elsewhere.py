"""Folding rests on arithmetic in the stylesheet, which each engine does in its own way."""

import pytest

from tests.browser.test_other_browsers import Table, firefox_102, webkit

pytestmark = pytest.mark.other_browsers

# All in one go, since the page's script puts the true counts back whenever it draws.
BANDS = """
const [rows] = arguments;
if (rows) for (const column of document.querySelectorAll(".column")) column.dataset.rows = rows;
return [...document.querySelectorAll(".band")].map((band) => band.offsetHeight > 0);"""


@pytest.mark.parametrize("launch", [webkit, firefox_102])
def test_a_column_folds_only_when_it_is_too_tall(launch, site):
    with launch() as driver:
        driver.set_window_size(1000, 640)
        Table(driver, site).open("/?seed=28&variant=wasp").wait_for("innerHeight <= 640")
        assert set(driver.execute_script(BANDS)) == {False}
        assert set(driver.execute_script(BANDS, 28)) == {True}
