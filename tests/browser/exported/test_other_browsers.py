"""One short journey in Firefox and in WebKit, on the server and on the export."""

import pytest
from selenium.webdriver import Keys

from tests.browser.exported.other_browsers import Tab, firefox, webkit

ROWS = [f"{n % 7},{n % 5 + 6 * (n % 2)},{'猫狗'[n % 2]}" for n in range(40)]
SOLUTION = (2, 5.28), (9.5, 2.24)

WAY_TO = """const [handle, x, y] = arguments
const plot = handle.closest(".plot")
const [from, { left, top }] = [handle, plot].map((node) => node.getBoundingClientRect())
const { x_scale, y_scale } = plot.plot.view.frame
const way = [left + x_scale.compute(x) - from.left, top + y_scale.compute(y) - from.top]
return way.map((pixels) => Math.round(pixels - from.width / 2))"""

COLOUR_AT = """const [node, x, y] = arguments
const { view } = node.plot
const at = [view.frame.x_scale.compute(x), view.frame.y_scale.compute(y)]
const pen = view.export().canvas.getContext("2d")
return [...pen.getImageData(...at.map((pixels) => pixels * devicePixelRatio), 1, 1).data]"""


@pytest.fixture(params=[firefox, webkit], ids=lambda start: start.__name__)
def tab(request, tmp_path):
    (tmp_path / "Downloads").mkdir()
    with request.param(tmp_path) as driver:
        yield Tab(driver)


@pytest.mark.parametrize("place", ["server", "host"])
def test_open_drag_solve_upload_reload_copy_and_download(request, tab, tmp_path, place):
    site, driver = request.getfixturevalue(place).url, tab.driver
    driver.get(f"{site}/app?lang=en")
    before = tab.until(lambda: tab.text("#street [role=status]"))
    tab.drag("#street button", 0, -25)
    assert tab.text("#street [role=status]") != before
    tab.reach("[data-chapter=margin] a").click()

    tab.settle("street")
    for end, point in enumerate(SOLUTION):
        handle = f'#street [data-handle="ends.{end}"]'
        tab.drag(handle, *driver.execute_script(WAY_TO, tab.find(handle), *point))
    tab.find('[data-exercise="street.widen"][data-solved][data-recorded]')
    assert tab.find("#street .achieved").is_displayed()
    red, _, blue, _ = driver.execute_script(COLOUR_AT, tab.find("#street .plot"), 9.6, 7.6)
    assert red > blue + 20, "The scores are shaded."
    width = tab.text("#street output[name=width]")

    tab.reach("#street [data-tool=copy_link]").click()
    tab.until(lambda: tab.text("#street .copied"))
    tab.find("#search").click()
    box = tab.find(".search input")
    box.click()
    box.send_keys(Keys.CONTROL, "v")
    link = tab.until(lambda: box.get_property("value"))
    driver.execute_script("localStorage.clear(); sessionStorage.clear()")
    driver.get(link)
    tab.settle("street")
    assert tab.text("#street output[name=width]") == width

    table = tmp_path / "pets.csv"
    table.write_text("\n".join(["size,bark,pet", *ROWS]), encoding="utf-8")
    driver.get(f"{site}/app?chapter=playground&lang=zh")
    tab.settle("playground")
    tab.reach("#playground input[name=upload]").send_keys(str(table))
    tab.until(lambda: "猫" in tab.text("#playground .legend") and "upload" in driver.current_url)
    driver.refresh()
    tab.settle("playground")
    assert "猫" in tab.text("#playground .legend")

    tab.reach("#playground [name=save_points]").click()
    saved = tmp_path / "Downloads" / "points.csv"
    tab.until(lambda: saved.exists() and len(saved.read_bytes().splitlines()) > len(ROWS))
    head, first, *_ = saved.read_text(encoding="utf-8-sig").splitlines()
    assert (head, first) == ("size,bark,pet", "0.0,0.0,猫")
