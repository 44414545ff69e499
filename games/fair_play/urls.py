from django.urls import path

from games.fair_play.api import views

urlpatterns = [
    path("staff/fair-play/pairs", views.Pairs.as_view()),
    path("staff/fair-play/abandoners", views.Abandoners.as_view()),
]
