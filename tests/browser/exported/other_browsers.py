"""Real Firefox and WebKit, which Selenium drives. Each saves its downloads in `home`/Downloads."""

import os
import shutil
import subprocess
from contextlib import contextmanager

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.server import ROOT

PATIENCE = 300  # on two busy cores, WebKit takes 40 s to start each of the export's Pythons


def program(*names):
    """Found here, or Selenium would try to download it."""
    path = f"{os.environ['PATH']}{os.pathsep}{ROOT / '.venv/programs/bin'}"
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    assert found, f"{names[0]} is missing. `make other-browsers` installs it."
    return found


@contextmanager
def firefox(home):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.dns.disabled", True)  # it has no business beyond localhost
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(home / "Downloads"))
    options.set_preference("browser.download.alwaysOpenPanel", False)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(home):
    """It has no headless mode, so it gets a screen of its own."""
    (home / "user-dirs.dirs").write_text('XDG_DOWNLOAD_DIR="$HOME/Downloads"\n')
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1200x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        own = {"HOME": str(home), "XDG_CONFIG_HOME": str(home)}
        env = {**os.environ, **own, "DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=env)
        try:
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver
        driver.set_window_size(1280, 1100)

    def until(self, condition):
        return WebDriverWait(self.driver, PATIENCE, poll_frequency=0.1).until(lambda _: condition())

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector))

    def reach(self, selector):
        node = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", node)
        return node

    def text(self, selector):
        return self.find(selector).get_property("textContent")

    def settle(self, figure):
        self.reach(f"#{figure} .plot")
        self.find(f"#{figure}[data-state=ready]")

    def drag(self, selector, right, down):
        moves = webdriver.ActionChains(self.driver, duration=50).click_and_hold(self.find(selector))
        moves.move_by_offset(right // 2, down // 2)
        moves.move_by_offset(right - right // 2, down - down // 2).release().perform()
