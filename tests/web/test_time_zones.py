import zoneinfo
from datetime import UTC, datetime

from tests.table import text


def test_a_zones_old_name_works_on_a_system_without_it(table, gm):
    table.campaign.entries.update(made_at=datetime(2025, 5, 3, 1, 30, tzinfo=UTC))
    gm.cookies["loremark_zone"] = "Asia/Calcutta"
    zoneinfo.reset_tzpath([])
    try:
        assert "07:00" in text(table.get("chronicle/"))
    finally:
        zoneinfo.reset_tzpath()
