"""Firefox against WebKit. Playwright drives only its own builds of them, so this uses WebDriver."""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait


def program(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"this needs {names[0]} on PATH"
    return found


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        driver.set_window_size(1280, 900)
        yield driver


@contextmanager
def webkit():
    """It has no headless mode, so it gets a screen of its own."""
    command = [
        program("Xvfb"),
        "-displayfd",
        "1",
        "-screen",
        "0",
        "1280x1024x24",
        "-nolisten",
        "tcp",
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as screen:
        try:
            display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(
                program("WebKitWebDriver"), env=os.environ | display
            )
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                driver.set_window_size(400, 760)
                yield driver
        finally:
            screen.terminate()


class Player:
    def __init__(self, driver):
        self.driver = driver
        self.wait = WebDriverWait(driver, 30, 0.05, [WebDriverException])

    def find(self, selector):
        return self.wait.until(lambda driver: driver.find_element("css selector", selector))

    def press(self, selector):
        self.wait.until(lambda _: self.find(selector).click() or True)

    def enter_name(self, name):
        self.find("input[autocomplete=nickname]").send_keys(name)
        self.press("form button")

    def play_turn(self):
        self.press(".pile:enabled")
        self.wait.until(lambda _: "second" in self.find(".prompt strong").text)
        time.sleep(0.4)  # or it would be a double tap
        self.press(".pile:enabled")
        for selector in (".held:enabled", ".free.best", ".held:enabled", ".confirm"):
            self.press(selector)


def test_firefox_invites_webkit_and_they_play_a_whole_game(service):
    with firefox() as one, webkit() as other:
        host, guest = Player(one), Player(other)
        one.get(f"{service.url}/new")
        host.enter_name("Fox")
        host.find("form select")
        host.press("form > button")
        other.get(host.find(".copyable input").get_attribute("value"))
        guest.enter_name("Kit")
        players = [host, guest]
        if host.find(".prompt").get_attribute("data-phase") != "draw":
            players.reverse()
        for turn in range(17):  # Two cards a turn come from the deck of 34.
            players[turn % 2].play_turn()
        for player in players:
            assert player.find("main > section .note").text.startswith("The shuffle was fair.")
        totals = [
            [b.text for b in d.find_elements("css selector", ".ranking h2 b")] for d in (one, other)
        ]
        assert len(totals[0]) == 2
        assert totals[0] == totals[1]
