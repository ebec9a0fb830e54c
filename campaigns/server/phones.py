"""Listens at a laptop's network addresses while sharing is on, as they come and go."""

import asyncio
from contextlib import closing, suppress

from django import db
from django.conf import settings

from campaigns.hosting import network
from campaigns.hosting.network import sharing
from campaigns.server.listening import Door, cannot_listen, listen
from campaigns.writes import gm_phones

LOOK_SECONDS = 2


class Phones:
    def __init__(self, door: Door, port: int) -> None:
        self.door = door
        self.port = port
        self.own_hosts = list(settings.ALLOWED_HOSTS)
        self.turn = asyncio.Lock()

    async def start(self) -> None:
        loop = asyncio.get_running_loop()
        sharing.port = self.port
        sharing.apply = lambda: asyncio.run_coroutine_threadsafe(self.adjust(), loop).result()
        await self.adjust()

    async def follow(self) -> None:
        while True:
            await asyncio.sleep(LOOK_SECONDS)
            before = sharing.addresses
            # The system may refuse to list its addresses while they change. It is asked again.
            with suppress(OSError, db.Error):
                await self.adjust()
                if sharing.addresses != before:
                    await asyncio.to_thread(_redraw_share)

    async def adjust(self) -> None:
        async with self.turn:
            wanted = network.addresses(first=sharing.chosen) if sharing.is_on else []
            for address in set(sharing.addresses) - set(wanted):
                await self.door.close(address)
                self.door.cut_off(address)
            sharing.trouble = ""
            for address in set(wanted) - set(sharing.addresses):
                try:
                    self.door.open(listen(address, self.port))
                except OSError as error:
                    sharing.trouble = cannot_listen(address, self.port, error)
            sharing.addresses = [each for each in wanted if each in self.door.accepting]
            settings.ALLOWED_HOSTS = self.own_hosts + sharing.addresses


def _redraw_share() -> None:
    with closing(db.connection):
        gm_phones.notify_every_table()
