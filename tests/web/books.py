"""An Any game campaign with a book, for the tests of its pages."""

import json
from pathlib import Path

from django.core.files.uploadedfile import SimpleUploadedFile

from campaigns.saves import books
from campaigns.writes.game import book, own_fields
from scripts_engine.book import PASSAGES, as_json, read_lines
from scripts_engine.facts import FieldDefinition
from scripts_engine.play import adding_fields
from tests.web.conftest import joined
from tests.web.sheets import Sheet

SALT_ROAD = (Path(__file__).parents[1] / "saves" / "salt-road.layout.json").read_bytes()
FIELDS = {
    "gold": FieldDefinition(label="Gold", kind="counter"),
    "week": FieldDefinition(label="Week", kind="counter"),
    "xp": FieldDefinition(label="Experience", kind="counter", per_seat=True),
    "deeds": FieldDefinition(label="Deeds", kind="list"),
}


def game_file(**parts):
    return json.dumps(json.loads(SALT_ROAD) | parts).encode()


def upload(content):
    return {"file": SimpleUploadedFile("game.json", content)}


def lines(*written):
    return read_lines(json.dumps(written))


class BookTable(Sheet):
    @classmethod
    def with_fields(cls, client, characters=("Wren", "Aldous")):
        table = cls.begin(client, characters=list(characters))
        campaign = table.campaign
        own_fields.edit(
            campaign, campaign.revision, adding_fields(FIELDS.values(), [*FIELDS]), "gm"
        )
        return table

    @classmethod
    def imported(cls, client, content=SALT_ROAD):
        return cls.at(client, client.post("/import/", upload(content)))

    @property
    def game_file(self):
        return self.get("layout/").content

    @property
    def book(self):
        return books.whole(self.campaign)

    def as_editor(self, **changes):
        return {"seen": self.campaign.book_revision, "author": "gm", "is_gm": True, **changes}

    def write(self, kind, number, **parts):
        passage = PASSAGES[kind].model_validate({"number": number, **parts})
        book.save_passage(self.campaign, passage, **self.as_editor())
        return self

    def won(self, number, *written, **editor):
        """Enters what winning a scenario does."""
        return self.outcome(number, "Won", *written, **editor)

    def outcome(self, number, label, *written, **editor):
        scenario = books.with_lines(self.campaign, [("scenario", number)]).scenario(number)
        outcomes = {each.label: as_json(each) for each in scenario.outcomes}
        outcomes[label] = outcomes.get(label, {"label": label}) | {"do": list(written)}
        edited = as_json(scenario) | {"outcomes": list(outcomes.values())}
        passage = book.validated(PASSAGES["scenario"], edited)
        book.save_passage(self.campaign, passage, **self.as_editor(**editor))
        return self

    def player(self, name="Pat"):
        return BookTable(joined(self.campaign.player_key, name), self.id)
