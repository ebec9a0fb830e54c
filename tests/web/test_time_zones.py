import re
import zoneinfo
from datetime import UTC, datetime

from tests.table import text


def test_a_zones_old_name_works_on_a_system_without_it(table, gm):
    table.campaign.entries.update(made_at=datetime(2025, 5, 3, 1, 30, tzinfo=UTC))
    gm.cookies["loremark_zone"] = "Asia/Calcutta"
    zoneinfo.reset_tzpath([])
    try:
        assert "07:00" in text(table.get("history/?taps=1"))
    finally:
        zoneinfo.reset_tzpath()


def test_an_evening_that_runs_past_midnight_has_one_date_on_every_page(table, gm):
    campaign = table.play("won").campaign
    gm.cookies["loremark_zone"] = "Europe/London"
    campaign.played_at = datetime(2025, 5, 3, 23, 30, tzinfo=UTC)  # half past midnight there
    campaign.save()
    campaign.entries.update(made_at=campaign.played_at)
    campaign.entries.filter(number=1).update(made_at=datetime(2025, 5, 3, 20, tzinfo=UTC))
    for path in ("history/", "history/print/", "resume/", "facts/track.nightfall/", "sheet/"):
        assert set(re.findall(r"\d+ May", text(table.get(path)))) == {"3 May"}, path
