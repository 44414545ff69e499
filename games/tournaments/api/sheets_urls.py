from django.urls import path

from games.tournaments.api import claims
from games.tournaments.api.sheets_exports import export_view
from games.tournaments.api.sheets_import import Import

urlpatterns = [
    path("tournaments/<uuid:id>/entries/import", Import.as_view()),
    path("tournaments/<uuid:id>/claim-links", claims.ClaimLinks.as_view()),
    path("tournaments/<uuid:id>/entries/<uuid:entry>/claim-link", claims.ClaimLink.as_view()),
    path("claims/<str:code>", claims.OneClaim.as_view()),
    path("tournaments/<uuid:id>/standings.csv", export_view("standings", "csv")),
    path("tournaments/<uuid:id>/standings.xlsx", export_view("standings", "xlsx")),
    path("tournaments/<uuid:id>/results.csv", export_view("results", "csv")),
    path("tournaments/<uuid:id>/results.xlsx", export_view("results", "xlsx")),
]
