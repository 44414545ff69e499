from django.urls import path
from django.views.generic import RedirectView

from games.dashboard.site import site

urlpatterns = [
    path("admin", RedirectView.as_view(pattern_name="admin:index")),
    path("admin/", site.urls),
]
