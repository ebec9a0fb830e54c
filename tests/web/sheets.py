"""The sheets of four kinds of campaign, with invented content, built as a GM would build them."""

from tests.table import Table, text

SURVIVORS = [
    f"{first}{last}"
    for first in ("Ar", "Bel", "Cor", "Dun", "El", "Fen", "Gal", "Hal")
    for last in ("a", "ric", "wen", "do", "mir")
]
CITIES = [
    f"{first}{last}"
    for first in ("North", "Salt", "Iron", "Red", "Low", "High", "Old", "Far")
    for last in ("haven", "ford", "gate", "port", "march", "well")
]


class Sheet(Table):
    @classmethod
    def begin(cls, client, title="The Salt Road", **answers):
        return cls.at(client, client.post("/new/any-game/", {"title": title, **answers}))

    def add(self, label, kind="counter", **parts):
        """The new field's name."""
        before = self.names
        self.sent("fields/", {"label": label, "kind": kind, **parts})
        [name] = self.names - before
        return name

    @property
    def names(self):
        keys = self.campaign.facts.filter(key__startswith="field.").values_list("key", "value")
        return {key.removeprefix("field.") for key, definition in keys if definition}

    @property
    def seats(self):
        return self.campaign.facts.get(key="seats").value

    def mark(self, key, **answers):
        return self.sent("mark/", {"key": key, **answers})

    def without_its_last_move(self):
        """A repair, which plays the marks since that move again."""
        return self.sent("take-move-back/", {})

    def sent(self, path, fields):
        response = self.post(path, fields)
        assert response.status_code == 302, text(response)
        return self


def dungeon_crawl(client):
    sheet = Sheet.begin(client, "The Salt Road", characters=["Wren", "Aldous", "Mother Ash"])
    sheet.mark(f"track.{sheet.add('Reputation', low=-20, high=20)}", by=-3)
    sheet.add("Prosperity", low=0, high=64, events="4: Level 2\n9: Level 3\n15: Level 4")
    scenarios = sheet.add(
        "Scenarios", "checklist", first=1, last=95, options="Locked, Open, Won, Lost"
    )
    for place, state in enumerate(["Won"] * 9 + ["Lost", "Open", "Won", "Open"]):
        sheet.mark(f"list.{scenarios}:_{place}", to=state)
    sheet.mark(f"track.wren.{sheet.add('Gold', per_seat='true', low=0)}", to=126)
    items = sheet.add("Items", "list", per_seat="true")
    sheet.mark(f"list.wren.{items}", add=["Rope ladder", "Smoked lantern"])
    sheet.add("Perks", "checklist", per_seat="true", items="Steady hand\nSecond wind\nNight eyes")
    return sheet


def investigation(client):
    sheet = Sheet.begin(client, "The Drowned Parish", characters=["The Curate", "The Diver"])
    sheet.sent("layout/", {"starter": "an-investigation"})
    lines = "\n".join(f"The bell was heard on night {n}, and nobody rang it" for n in range(1, 31))
    sheet.mark(f"list.{sheet.add('What we know', 'list', items=lines)}:_2", to="struck")
    tokens = sheet.add("Tokens", "list", counted="on", items="+1\n0\n−1\n−2\nSkull\nTide")
    return sheet.mark(f"list.{tokens}:_4", by=2)


def legacy_game(client):
    sheet = Sheet.begin(client, "The Long Year").sent("layout/", {"starter": "world-that-changes"})
    cities = sheet.add("Cities", "checklist", items="\n".join(CITIES), options="0, 1, 2, 3, 4, 5")
    for place in range(0, len(CITIES), 3):
        sheet.mark(f"list.{cities}:_{place}", to=1 + place % 5)
    return sheet.play("end-battle name=January result=won", "end-battle name=February result=lost")


def settlement(client):
    sheet = Sheet.begin(client, "Last Hearth")
    sheet.add("Timeline", "checklist", first=1, last=30, options="Ahead, Now, Past")
    stores = sheet.add("Stores", "list", counted="on", items="Bone\nHide\nFlint\nResin\nOre")
    sheet.mark(f"list.{stores}:_1", by=11)
    counters = [sheet.add(label, per_seat="true", low=0) for label in ("Vigour", "Age", "Nerve")]
    skills = sheet.add("Skills", "list", per_seat="true")
    sheet.play(*(f"join name={name}" for name in SURVIVORS))
    for number, seat in enumerate(sheet.seats):
        for name in counters:
            sheet.mark(f"track.{seat}.{name}", to=1 + number % 7)
        sheet.mark(f"list.{seat}.{skills}", add=["Tracker", "Firekeeper"])
    return sheet.play(*(f"retire who={name}" for name in SURVIVORS[:6]))


SHEETS = [dungeon_crawl, investigation, legacy_game, settlement]
