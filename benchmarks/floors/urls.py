from django.urls import path

from benchmarks.floors import views
from campaigns import urls

urlpatterns = [
    path("floor/", views.floor),  # first, so that it does not pay for passing over the others
    *urls.urlpatterns,
    path("floor/keep/", views.keep),
    path("floor/page/", views.bare_page),
    path("floor/empty/", views.empty),
    path("trace/start/", views.start_tracing),
    path("trace/peak/", views.traced_peak),
]
