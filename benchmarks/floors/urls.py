from django.urls import path

from benchmarks.floors import views
from campaigns import urls

urlpatterns = [
    # First, so that no floor pays for passing over the product's addresses.
    path("floor/move/<int:campaign_id>/", views.move),
    path("floor/write/<int:campaign_id>/", views.write),
    *urls.urlpatterns,
    path("floor/prepare/<int:campaign_id>/", views.prepare),
    path("trace/start/", views.start_tracing),
    path("trace/peak/", views.traced_peak),
]
