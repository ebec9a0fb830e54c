from campaigns.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floors.urls"
