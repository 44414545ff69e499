from django.urls import path

from games.tournaments.api import powers, powers_tables

_ONE = "tournaments/<uuid:id>"

urlpatterns = [
    path(f"{_ONE}/pause", powers.Pause.as_view()),
    path(f"{_ONE}/resume", powers.Resume.as_view()),
    path(f"{_ONE}/cancel", powers.Cancel.as_view()),
    path(f"{_ONE}/extend", powers.ExtendRound.as_view()),
    path(f"{_ONE}/announcements", powers.Announcements.as_view()),
    path(f"{_ONE}/audit", powers.Audit.as_view()),
    path(f"{_ONE}/entries/<uuid:entry>/disqualify", powers.Disqualify.as_view()),
    path(f"{_ONE}/tables/<uuid:table>/extend", powers_tables.ExtendTurn.as_view()),
    path(f"{_ONE}/tables/<uuid:table>/replay", powers_tables.Replay.as_view()),
    path(f"{_ONE}/tables/<uuid:table>/result", powers_tables.Result.as_view()),
]
