"""Requests from other devices, each on a thread and a database connection of its own."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from django.db import connection
from django.test import Client


def at_once(send, arguments):
    """Gives what `send` gives for each argument. None starts until all are ready."""
    start = Barrier(len(arguments))

    def race(argument):
        start.wait()
        try:
            return send(argument)
        finally:
            connection.close()

    with ThreadPoolExecutor(len(arguments)) as pool:
        return list(pool.map(race, arguments))


def on_another_device(change):
    at_once(lambda _: change(), [None])


def tabs_of(browser, count):
    tabs = [Client() for _ in range(count)]
    for tab in tabs:
        tab.cookies = browser.cookies
    return tabs


def statuses(responses):
    return sorted(response.status_code for response in responses)
