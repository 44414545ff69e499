from django.urls import path

from games.coaching.api import hints, reviews

urlpatterns = [
    path("matches/<uuid:id>/hint", hints.Hint.as_view()),
    path("matches/<uuid:id>/review", reviews.MatchReview.as_view()),
]
