from django.urls import path

from games.webhooks.api import webhooks

_ONE = "tournaments/<uuid:id>/webhooks/<uuid:webhook>"

urlpatterns = [
    path("tournaments/<uuid:id>/webhooks", webhooks.Webhooks.as_view()),
    path(_ONE, webhooks.OneWebhook.as_view()),
    path(f"{_ONE}/deliveries", webhooks.Deliveries.as_view()),
    path(f"{_ONE}/deliveries/<uuid:delivery>/redeliver", webhooks.Redeliver.as_view()),
]
