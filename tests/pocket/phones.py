"""A Chromium with a profile of its own, which keeps its storage when it is killed."""

import json
import os
import re
import shutil
import signal
from contextlib import suppress
from urllib.parse import urlencode

from playwright.sync_api import Error

from tests.browser.conftest import OFFLINE
from tests.browser.device import IN_THE_HAND, Device

PATIENCE_MS = 180_000  # Python may have to start first
FETCH = """async ([address, options]) => {
    const reply = await fetch(address, options);
    return { status: reply.status, url: reply.url, text: await reply.text() };
}"""


class Phone(Device):
    """Only a page can reach the worker, so the scene is set from inside one."""

    def __init__(self, playwright, profile, host):
        self.playwright, self.profile, self.host = playwright, profile, host
        self.switch_on()

    def switch_on(self):
        table = getattr(self, "table", None)
        context = self.playwright.chromium.launch_persistent_context(
            self.profile, executable_path=shutil.which("chromium"), args=OFFLINE, **IN_THE_HAND
        )
        super().__init__(context, server=None)
        context.set_default_timeout(PATIENCE_MS)
        self.table = table
        return self

    def kill(self):
        """With no chance to write anything more."""
        browser = self.context.browser.new_browser_cdp_session()
        for process in browser.send("SystemInfo.getProcessInfo")["processInfo"]:
            with suppress(ProcessLookupError):
                os.kill(process["id"], signal.SIGKILL)
        with suppress(Error):
            self.context.close()
        return self

    def devtools(self, method, **parameters):
        return self.context.new_cdp_session(self.page).send(method, parameters)

    def stop_the_worker(self):
        session = self.context.new_cdp_session(self.page)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        return self

    def visit(self, path=""):
        """`path` is within the campaign, unless it starts with a slash."""
        self.page.goto(self.address(path))
        return self.awake()

    def awake(self):
        """Waits for the page that follows "Waking Loremark…", and for its scripts.

        Before they have run, a tap would post its form in the plain way.
        """
        self.page.locator("#page").wait_for()
        self.page.wait_for_load_state()
        return self

    def address(self, path):
        return self.host.root + path[1:] if path.startswith("/") else self.table + path

    def stay(self):
        self.table = re.match(r".*/campaigns/\d+/", self.page.url)[0]
        return self

    def fetch(self, path, **options):
        return self.page.evaluate(FETCH, [self.address(path), options])

    def post(self, path, fields):
        token = self.page.locator("[name=csrfmiddlewaretoken]").first.get_attribute("value")
        headers = {"Content-Type": "application/x-www-form-urlencoded", "X-CSRFToken": token}
        return self.fetch(path, method="POST", headers=headers, body=urlencode(fields, doseq=True))

    def download(self, link):
        with self.page.expect_download() as download:
            link.click()
        return download.value.path()

    @property
    def state(self):
        return json.loads(self.fetch("state.json")["text"])
