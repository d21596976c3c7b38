"""What can be seen on a page, in pixels."""

from tests.browser.table import DESKTOP, PHONE, SMALL_PHONE

SHORT, SHORTEST, TABLET, LARGE = (844, 340), (568, 320), (820, 1100), (1920, 1080)
SIZES = [SMALL_PHONE, PHONE, SHORTEST, SHORT, TABLET, DESKTOP, LARGE]


def at_each_size(page, sizes=SIZES):
    """Resizing one page is much quicker than opening one of each size."""
    for width, height in sizes:
        page.set_viewport_size({"width": width, "height": height})
        yield width, height


def scrolls(page, axis):
    return page.evaluate(
        f"document.documentElement.scroll{axis} > document.documentElement.client{axis}"
    )


def boxes(page, selector):
    """Of the elements that take up room."""
    found = page.locator(selector).evaluate_all(
        "all => all.filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect().toJSON())"
    )
    return [box for box in found if box["width"] and box["height"]]


def overlap(one, other):
    return all(
        min(one[end], other[end]) - max(one[start], other[start]) > 1
        for start, end in (("left", "right"), ("top", "bottom"))
    )


def is_uncovered(locator):
    return locator.evaluate(
        """element => {
          const box = element.getBoundingClientRect();
          return [box.top + 2, box.bottom - 2].every(
            (y) => element.contains(document.elementFromPoint(box.x + box.width / 2, y)));
        }"""
    )


def spilling(page, selector):
    """The text of each element that is too small for it."""
    return page.locator(selector).evaluate_all(
        """all => all.filter((e) => e.checkVisibility() && e.clientHeight)
          .filter((e) => e.scrollWidth > e.clientWidth + 1).map((e) => e.textContent)"""
    )


def drawn_after(locator, *properties, part="::after"):
    """The style of an element's generated part."""
    return locator.evaluate(
        "(e, [part, names]) => names.map((name) => getComputedStyle(e, part)[name])",
        [part, properties],
    )


def without_tips(table):
    table.button("Dismiss the tips").click()
    table.page.locator(".tip").wait_for(state="detached")
    return table
