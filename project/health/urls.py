from django.urls import path

from project.health import views

urlpatterns = [
    path("health", views.Health.as_view()),
    path("health/live", views.Liveness.as_view()),
]
