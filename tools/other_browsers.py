"""Open pages in Firefox and WebKit, Safari's engine. Playwright drives only its own builds of
those, so Selenium drives the system's:

    with browser("webkit", width=500) as page:
        page.get(address)
        find(page, "summary").click()
"""

import os
import shutil
import subprocess
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from tempfile import TemporaryDirectory
from typing import Any

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webdriver import WebDriver
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.wait import WebDriverWait
from selenium.webdriver.webkitgtk.service import Service as WebKitService

PATIENCE = 120  # seconds
# Each browser's programs, and where to get them.
PROGRAMS = {
    "firefox": {"firefox-esr": "apt install firefox-esr", "geckodriver": "it is on conda-forge"},
    "webkit": {"WebKitWebDriver": "apt install webkit2gtk-driver", "Xvfb": "apt install xvfb"},
}


def lacking(name: str) -> str:
    """What must be installed before this browser can start; empty if nothing."""
    absent = {program: how for program, how in PROGRAMS[name].items() if not shutil.which(program)}
    return " ".join(f"{program} was not found on PATH ({how})." for program, how in absent.items())


@contextmanager
def browser(name: str, width: int = 1280, height: int = 800) -> Iterator[WebDriver]:
    """An unseen window with a new profile. The size is the page's, from 500 pixels wide."""
    if width < 500:
        raise ValueError("These windows are at least 500 pixels wide; use an iframe for a phone.")
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        environment = os.environ | {"HOME": home}
        if name == "webkit":
            environment["DISPLAY"] = stack.enter_context(_screen())
        start = {"firefox": _firefox, "webkit": _webkit}[name]
        page = stack.enter_context(start(environment))
        page.set_script_timeout(PATIENCE)
        _resize(page, width, height)
        yield page


def until(page: WebDriver, expression: str, *arguments: Any) -> Any:
    """Wait for a JavaScript expression to be true, and return its value."""
    wait = WebDriverWait(page, PATIENCE, poll_frequency=0.1)
    return wait.until(lambda _: page.execute_script(f"return {expression}", *arguments), expression)


def find(page: WebDriver, selector: str) -> WebElement:
    """Wait for an element, and scroll it to the middle of the window."""
    until(page, "document.querySelector(arguments[0])", selector)
    element = page.find_element(By.CSS_SELECTOR, selector)
    page.execute_async_script(  # Firefox rounds the middle up and down by turns
        """const [node, done] = arguments;
        (function settle(top) {
            node.scrollIntoView({block: "center", behavior: "instant"});
            const now = node.getBoundingClientRect().top;
            Math.abs(now - top) <= 1 ? done() : setTimeout(settle, 150, now);
        })();""",
        element,
    )
    return element


def drag(element: WebElement, start: tuple[float, float], end: tuple[float, float]) -> None:
    """Drag with the mouse. Places are fractions of the element, from its top left."""

    def move(x: float, y: float) -> None:
        across, down = (x - 0.5) * size["width"], (y - 0.5) * size["height"]
        mouse.move_to_element_with_offset(element, round(across), round(down))

    mouse, size = webdriver.ActionChains(element.parent, duration=50), element.size
    move(*start)
    mouse.click_and_hold()
    for part in (0.25, 0.5, 0.75, 1):
        move(*(a + part * (b - a) for a, b in zip(start, end)))
    mouse.release().perform()


def drag_a_stored_panel(page: WebDriver, panel: str, *, by_key: bool = False) -> None:
    """Drag the first slider of an exported panel to its end, and wait for other numbers."""
    numbers = find(page, f"{panel} [data-exact=true] .c3-numbers")
    before = numbers.get_property("textContent")
    slider = find(page, f"{panel} [type=range]")
    if by_key:  # WebKit's driver misplaces what is zoomed, as a deck's panel is
        page.execute_script("arguments[0].focus()", slider)
        webdriver.ActionChains(page).send_keys(webdriver.Keys.END).perform()
    else:
        drag(slider, (0.5, 0.5), (0.99, 0.5))
    until(page, "arguments[0].textContent !== arguments[1]", numbers, before)
    assert numbers.is_displayed() and not find(page, f"{panel} .c3-message").text


def _firefox(environment: dict[str, str]) -> WebDriver:
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or ""
    options.add_argument("-headless")
    options.set_preference("network.dns.disabled", True)  # it can reach only this machine
    service = webdriver.FirefoxService(shutil.which("geckodriver"), env=environment)
    return webdriver.Firefox(options, service)


def _webkit(environment: dict[str, str]) -> WebDriver:
    service = WebKitService(shutil.which("WebKitWebDriver"), env=environment)
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):  # of its own call
        return webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service)


@contextmanager
def _screen() -> Iterator[str]:
    """WebKit has no headless mode. Xvfb picks a free display, and prints its number."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "2000x1400x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            assert screen.stdout
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


def _resize(page: WebDriver, width: int, height: int) -> None:
    window = page.get_window_size()
    inner = page.execute_script("return [innerWidth, innerHeight]")
    page.set_window_size(width + window["width"] - inner[0], height + window["height"] - inner[1])
    until(page, f"innerWidth === {width} && innerHeight === {height}")
