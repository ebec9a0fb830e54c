"""Firefox for Selenium. Debian has no geckodriver, so this speaks Firefox's own Marionette.

Marionette has WebDriver's commands under other names, as JSON over a socket.
"""

import json
import shutil
import socket
import subprocess
from contextlib import contextmanager

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.remote.command import Command
from selenium.webdriver.remote.file_detector import UselessFileDetector

from tests.processes.visitor import eventually

COMMANDS = {
    Command.NEW_SESSION: "NewSession",
    Command.GET: "Navigate",
    Command.GO_BACK: "Back",
    Command.W3C_EXECUTE_SCRIPT: "ExecuteScript",
    Command.CLICK_ELEMENT: "ElementClick",
    Command.SEND_KEYS_TO_ELEMENT: "ElementSendKeys",
    Command.SET_WINDOW_RECT: "SetWindowRect",
}
PREFERENCES = {
    "marionette.port": 0,  # any free one, which it writes to the profile
    "general.useragent.override": "Mozilla/5.0 (Android; Mobile) Gecko Firefox",
    "toolkit.legacyUserProfileCustomizations.stylesheets": True,
    "ui.useOverlayScrollbars": 1,
    # It looks up no name, and so calls no service of its own.
    "network.dns.disabled": True,
}
NARROW_WINDOW = ":root { min-width: 0 !important; } #navigator-toolbox { display: none; }"


class Marionette:
    """Selenium's `command_executor`."""

    def __init__(self, stream):
        self.stream = stream
        self.receive()  # its greeting

    def execute(self, command, parameters):
        message = json.dumps([0, 0, f"WebDriver:{COMMANDS[command]}", parameters]).encode()
        self.stream.write(b"%d:%b" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self.receive()
        if error:
            raise WebDriverException(f"{error['error']}: {error['message']}")
        is_wrapped = isinstance(result, dict) and "value" in result
        return result if is_wrapped else {"value": result}

    def receive(self):
        length = b""
        while (byte := self.stream.read(1)).isdigit():
            length += byte
        return json.loads(self.stream.read(int(length)))


def write_profile(profile):
    lines = [f'user_pref("{name}", {json.dumps(value)});' for name, value in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    (profile / "chrome").mkdir()
    (profile / "chrome/userChrome.css").write_text(NARROW_WINDOW)


@contextmanager
def firefox(profile):
    """Gives Selenium's driver. `profile` is an empty folder."""
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not program:
        pytest.skip("There is no `firefox-esr` or `firefox` on PATH.")
    write_profile(profile)
    command = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            written = profile / "MarionetteActivePort"
            port = int(eventually(lambda: written.exists() and written.read_text()))
            with socket.create_connection(("127.0.0.1", port), timeout=120) as connection:
                marionette = Marionette(connection.makefile("rwb"))
                driver = webdriver.Remote(marionette, options=webdriver.FirefoxOptions())
                driver.file_detector = UselessFileDetector()  # the files are on this computer
                yield driver
        finally:
            process.terminate()
