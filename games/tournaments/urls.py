from django.urls import include, path

from games.tournaments.api import entries, results, tournaments

urlpatterns = [
    path("tournaments", tournaments.Tournaments.as_view()),
    path("tournaments/<uuid:id>", tournaments.OneTournament.as_view()),
    path("tournaments/<uuid:id>/start", tournaments.Start.as_view()),
    path("tournaments/<uuid:id>/co-hosts", tournaments.CoHosts.as_view()),
    path("tournaments/<uuid:id>/co-hosts/<uuid:user>", tournaments.OneCoHost.as_view()),
    path("tournaments/<uuid:id>/entries", entries.Entries.as_view()),
    path("tournaments/<uuid:id>/entries/<uuid:entry>", entries.OneEntry.as_view()),
    path("tournaments/<uuid:id>/withdraw", entries.Withdraw.as_view()),
    path("tournaments/<uuid:id>/check-in", entries.CheckIn.as_view()),
    path("tournaments/<uuid:id>/standings", results.Standings.as_view()),
    path("tournaments/<uuid:id>/rounds", results.Rounds.as_view()),
    path("tournaments/<uuid:id>/rounds/<int:number>/tables", results.Tables.as_view()),
    path("", include("games.tournaments.api.powers_urls")),
    path("", include("games.tournaments.api.sheets_urls")),
]
