from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("campaigns", "0013_campaign_language")]

    operations = [
        migrations.RenameField("campaign", "by_hand", "physical_table"),
        migrations.RenameField("campaign", "last_travel", "undo_notice"),
        migrations.RenameField("campaign", "heard_entry", "read_aloud_entry"),
        migrations.RenameField("campaign", "heard_passages", "read_aloud_passages"),
    ]
