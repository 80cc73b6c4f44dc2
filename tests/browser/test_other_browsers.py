"""A short pass over the four tabs in Firefox and WebKit, over plain http as on a LAN."""

import os
import shutil
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import pytest

from tests.helpers import eventually, running

pytestmark = pytest.mark.slow

# Browsers trust localhost as they do https. So use another name, with our server as its proxy.
SITE = "http://queens.test"


def program(*names):
    if not (found := next(filter(None, map(shutil.which, names)), None)):
        pytest.skip(f"{names[0]} is not on the PATH")
    return found


@contextmanager
def firefox(webdriver, proxy):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox", "firefox-esr")
    options.add_argument("--headless")
    options.proxy = proxy
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit(webdriver, proxy):
    options, path = webdriver.WebKitGTKOptions(), program("WebKitWebDriver")
    options.proxy = proxy
    with running([program("Xvfb"), "-displayfd", 1, "-screen", 0, "1280x900x24"]) as screen:
        display = {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        service = webdriver.WebKitGTKService(path, env=os.environ | display)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver
        screen.terminate()


class Tab:
    def __init__(self, driver):
        self.driver = driver

    def open(self, path):
        self.driver.get(SITE + path)

    def find(self, selector):
        return eventually(lambda: self.driver.find_elements("css selector", selector), 60)[0]

    def run(self, script):
        return self.driver.execute_script(script)

    def shows(self, text):
        return eventually(lambda: text in (self.run("return document.body?.innerText") or ""), 60)


@pytest.fixture(scope="module", params=[firefox, webkit])
def tab(request, server):
    webdriver = pytest.importorskip("selenium.webdriver", reason="Selenium comes with `make dev`")
    proxy = webdriver.Proxy({"proxyType": "manual", "httpProxy": urlsplit(server).netloc})
    with request.param(webdriver, proxy) as driver:
        driver.set_window_size(1280, 900)
        yield Tab(driver)


def test_the_four_tabs(tab):
    tab.open("/solutions?n=3")
    tab.find("#larger").click()
    assert tab.shows("2 solutions")
    tab.find(".gallery a").click()
    assert tab.shows("Solution 1")
    assert not tab.run("return isSecureContext")
    tab.find("[data-copy]").click()
    assert tab.shows("Copied")

    tab.open("/play?n=8")
    tab.find("[name=toggle][value=d5]").click()
    assert tab.shows("8 solutions")
    shade = "return getComputedStyle(document.querySelector('.attacked')).backgroundImage"
    assert "gradient" in tab.run(shade)  # WebKit paints no shadow larger than its box
    tab.run("for (let i = 0; i < 151; i++) document.querySelector('[value=b4]').click()")
    assert tab.shows("2 solutions")  # WebKit throws after 100 changes of address
    address = {"n": ["8"], "queens": ["d5,b4"]}
    eventually(lambda: parse_qs(urlsplit(tab.driver.current_url).query) == address, 60)

    tab.open("/steps?n=4")
    tab.find("a[rel=next]").click()
    assert tab.shows("Step 2")

    tab.open("/check")
    tab.find("#text").send_keys("1 3 0 2")
    tab.find("#answer .primary").click()
    assert tab.shows("Right")
