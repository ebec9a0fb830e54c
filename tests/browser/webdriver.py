"""WebKitGTK, the engine of Safari, by plain WebDriver on a virtual screen.

It needs Debian's `webkit2gtk-driver` and `xvfb`.
"""

import os
import shutil
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.wait import WebDriverWait

PATIENCE_S = 60
# The toolbar would hold the window at 450 px or more.
NARROW_WINDOW = "* { min-width: 0; margin: 0; padding: 0; }"


@contextmanager
def virtual_screen():
    """Gives the value for `DISPLAY`."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        try:
            yield f":{int(screen.stdout.readline())}"
        finally:
            screen.terminate()


@contextmanager
def webkit(settings):
    """Gives Selenium's driver, in a fresh profile. `settings` is an empty folder for GTK's."""
    program = shutil.which("WebKitWebDriver")
    if not (program and shutil.which("Xvfb")):
        pytest.skip("There is no `WebKitWebDriver`, or no `Xvfb`, on PATH.")
    (settings / "gtk-3.0").mkdir()
    (settings / "gtk-3.0/gtk.css").write_text(NARROW_WINDOW)
    with virtual_screen() as display:
        variables = os.environ | {
            "DISPLAY": display,
            "XDG_CONFIG_HOME": str(settings),
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
        }
        service = webdriver.WebKitGTKService(program, env=variables)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            yield driver


def until(driver, condition, seconds=PATIENCE_S):
    """Gives the first true result of `condition()`. The page may be replaced meanwhile."""
    waiting = WebDriverWait(driver, seconds, 0.1, ignored_exceptions=[WebDriverException])
    return waiting.until(lambda _: condition())
