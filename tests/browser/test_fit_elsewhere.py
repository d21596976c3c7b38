"""Folding rests on arithmetic in the stylesheet, which each engine does in its own way."""

import pytest

from tests.browser.test_other_browsers import firefox_102, webkit

pytestmark = pytest.mark.other_browsers

BANDS = "return [...document.querySelectorAll('.band')].map((band) => band.offsetHeight > 0)"


@pytest.mark.parametrize("launch", [webkit, firefox_102])
def test_a_column_folds_only_when_it_is_too_tall(launch, site):
    with launch() as driver:
        driver.set_window_size(1000, 640)
        driver.get(f"{site}/?seed=28&variant=wasp")
        assert set(driver.execute_script(BANDS)) == {False}
        driver.execute_script(
            "for (const column of document.querySelectorAll('.column')) column.dataset.rows = 28"
        )
        assert set(driver.execute_script(BANDS)) == {True}
