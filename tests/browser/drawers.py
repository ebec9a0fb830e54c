"""Answering in a drawer. What lies beneath one cannot be tapped, and may have the same name."""

import re


def answer(device, words):
    return device.tap(device.find("dialog").get_by_role("button", name=words).first)


def end(device, result):
    """The two taps that end a battle."""
    return answer(device.follow(re.compile("^End ")), re.compile(f"^{result}"))
