#!/usr/bin/env python
"""Django's commands and Loremark's own. An installed copy has them as `loremark COMMAND`."""

import sys

from campaigns.cli import manage

if __name__ == "__main__":
    manage(sys.argv)
