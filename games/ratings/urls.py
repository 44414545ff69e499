from django.urls import path

from games.ratings.api import leaderboards, players

urlpatterns = [
    path("leaderboard", leaderboards.Leaderboard.as_view()),
    path("leaderboard/around-me", leaderboards.AroundMe.as_view()),
    path("players/<str:username>", players.Profile.as_view()),
    path("players/<str:username>/rating-history", players.RatingHistory.as_view()),
]
