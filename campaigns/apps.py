from django.apps import AppConfig
from django.utils import translation

from scripts_engine import use_translations


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        use_translations(translation)
