from django.urls import path

from project.api import reference

urlpatterns = [
    path("schema", reference.Document.as_view(), name="schema"),
    path("docs", reference.TryIt.as_view(), name="docs"),
]
