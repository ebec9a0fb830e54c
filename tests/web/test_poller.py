"""The server's one query for the changes that its streams wait for."""

import asyncio
import threading

import pytest
from django.db import connection

from campaigns.server.streams import Poller, Subscriber

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def poller():
    poller = Poller()
    yield poller
    poller.thread.submit(lambda: connection.close()).result()


def is_woken(poller, subscriber):
    subscriber.woken.clear()
    asyncio.run(poller.poll())
    return subscriber.woken.is_set()


def test_a_subscriber_is_woken_once_for_each_change(table, poller):
    subscriber = Subscriber(table.campaign.pk)
    poller.subscribers.add(subscriber)
    asyncio.run(poller.poll())
    assert not is_woken(poller, subscriber)
    table.play("won")
    assert is_woken(poller, subscriber)
    assert not is_woken(poller, subscriber)


def test_the_last_stream_may_close_during_a_poll(table, poller):
    subscriber = Subscriber(table.campaign.pk)
    poller.subscribers.add(subscriber)
    has_closed = threading.Event()
    poller.thread.submit(has_closed.wait)

    async def close_in_mid_poll():
        polling = asyncio.create_task(poller.poll())
        await asyncio.sleep(0)
        poller.subscribers.clear()
        has_closed.set()
        await polling
        await poller.poll()

    asyncio.run(close_in_mid_poll())
    assert subscriber.version is not None
