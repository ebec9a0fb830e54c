import asyncio

import pytest

from campaigns.server import queueing


def served(*requests):
    """Sends them all at once. Gives the order in which they began and ended, and their results."""
    log = []

    async def together():
        last_has_ended = asyncio.Event()

        async def app(name, receive, send):
            log.append(f"{name} began")
            await (last_has_ended.wait() if name == "slow" else asyncio.sleep(0))
            log.append(f"{name} ended")
            if name == requests[-1]:
                last_has_ended.set()
            if name == "faulty":
                raise ValueError(name)

        queue = queueing.OneAtATime(app)
        answers = [queue(name, None, None) for name in requests]
        return await asyncio.wait_for(asyncio.gather(*answers, return_exceptions=True), 30)

    return log, asyncio.run(together())


@pytest.fixture
def patient(monkeypatch):
    monkeypatch.setattr(queueing, "HEAD_START_SECONDS", 3600)


def test_quick_requests_are_served_one_by_one_in_order(patient):
    log, _ = served("a", "b", "c")
    assert log == ["a began", "a ended", "b began", "b ended", "c began", "c ended"]


def test_a_slow_request_holds_nobody_up():
    log, _ = served("slow", "quick")
    assert log == ["slow began", "quick began", "quick ended", "slow ended"]


def test_an_error_reaches_its_own_request_and_frees_the_queue(patient):
    _, (first, second) = served("faulty", "sound")
    assert (type(first), second) == (ValueError, None)
