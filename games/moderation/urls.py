from django.urls import path

from games.moderation.api import match_acting, match_reading, reports, service, users

urlpatterns = [
    path("staff/users", users.Users.as_view()),
    path("staff/users/<uuid:id>", users.OneUser.as_view()),
    path("staff/users/<uuid:id>/suspend", users.Suspend.as_view()),
    path("staff/users/<uuid:id>/reinstate", users.Reinstate.as_view()),
    path("staff/users/<uuid:id>/rename", users.Rename.as_view()),
    path("staff/users/<uuid:id>/sign-out", users.SignOut.as_view()),
    path("staff/matches", match_reading.Matches.as_view()),
    path("staff/matches/<uuid:id>", match_reading.OneMatch.as_view()),
    path("staff/matches/<uuid:id>/events", match_reading.Events.as_view()),
    path("staff/matches/<uuid:id>/record", match_reading.MatchRecord.as_view()),
    path("staff/matches/<uuid:id>/reveal", match_reading.Reveal.as_view()),
    path("staff/matches/<uuid:id>/extend", match_acting.Extend.as_view()),
    path("staff/matches/<uuid:id>/pause", match_acting.Pause.as_view()),
    path("staff/matches/<uuid:id>/resume", match_acting.Resume.as_view()),
    path("staff/matches/<uuid:id>/remove-seat", match_acting.RemoveSeat.as_view()),
    path("staff/matches/<uuid:id>/abort", match_acting.Abort.as_view()),
    path("staff/matches/<uuid:id>/void", match_acting.Void.as_view()),
    path("staff/tournaments", service.Tournaments.as_view()),
    path("staff/reports", reports.Reports.as_view()),
    path("staff/reports/<uuid:id>/uphold", reports.Uphold.as_view()),
    path("staff/reports/<uuid:id>/dismiss", reports.Dismiss.as_view()),
    path("staff/clocks", service.Clocks.as_view()),
    path("staff/clocks/stop", service.StopClocks.as_view()),
    path("staff/clocks/restart", service.RestartClocks.as_view()),
    path("staff/failures", service.Failures.as_view()),
    path("staff/failures/retry", service.Retry.as_view()),
    path("staff/audit-log", service.AuditLog.as_view()),
]
