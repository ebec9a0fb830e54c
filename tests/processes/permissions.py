"""Commands that files' modes apply to, even when the tests are run by root."""

import os

from tests.server import LOREMARK, command

WITHOUT_ROOTS_POWERS = ["setpriv", "--bounding-set=-dac_override,-dac_read_search"]


def as_a_plain_user(data_dir, *words):
    prefix = WITHOUT_ROOTS_POWERS if os.geteuid() == 0 else []
    return command(data_dir, *words, program=[*prefix, *LOREMARK])
