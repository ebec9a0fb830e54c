import re

from tests.server import ROOT


def test_ci_stops_at_the_first_failure_and_gives_no_test_a_second_try():
    script = (ROOT / ".ci" / "run").read_text(encoding="utf-8")
    runs = [line for line in script.splitlines() if re.search(r"-m pytest|node --test", line)]
    assert "set -euo pipefail" in script
    assert runs
    assert [line for line in runs if re.search(r"\|\||--last-failed|--lf|--reruns", line)] == []
