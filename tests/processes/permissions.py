"""Commands that files' modes apply to, even when the tests are run by root."""

import os
import subprocess

from tests.server import LOREMARK, ROOT, environment

WITHOUT_ROOTS_POWERS = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


def as_a_plain_user(data_dir, *words):
    prefix = WITHOUT_ROOTS_POWERS if os.geteuid() == 0 else []
    return subprocess.run(
        [*prefix, *LOREMARK, *map(str, words)],
        env=environment(data_dir),
        cwd=ROOT,
        capture_output=True,
        text=True,
        timeout=120,
    )
