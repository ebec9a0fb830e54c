from campaigns import settings as product
from campaigns.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.floors.urls"
MIDDLEWARE = ["benchmarks.floors.middleware.room_for_frames", *product.MIDDLEWARE]
