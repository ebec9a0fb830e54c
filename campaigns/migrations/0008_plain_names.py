from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0007_pack_summary")]

    operations = [
        migrations.RenameField("campaign", "moved_at", "last_move_revision"),
        migrations.RenameField("campaign", "lately", "recent_moves"),
        migrations.RenameField("entry", "told", "summary"),
        migrations.RenameField("entry", "shift", "value_change"),
        migrations.RenameField("repair", "told", "summary"),
    ]
