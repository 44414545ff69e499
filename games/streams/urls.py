from django.urls import path

from games.streams import views

urlpatterns = [
    path("stream", views.OpenStream.as_view()),
    path("stream/tickets", views.Tickets.as_view()),
]
