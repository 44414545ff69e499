from urllib.parse import quote

from django.conf import settings
from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import current_user
from games.notifications import preferences
from games.notifications.api.answers import NotificationPreferencesSerializer
from games.notifications.api.inbox import in_notifications
from games.notifications.api.requests import PreferenceChangeSerializer
from project.api.fields import parsed
from project.api.views import Endpoint, OpenEndpoint


@in_notifications
class Preferences(Endpoint):
    @extend_schema(
        operation_id="get_notification_preferences",
        summary="See what goes out on each channel",
        responses={200: NotificationPreferencesSerializer},
    )
    def get(self, request: Request) -> Response:
        return Response(preferences.preferences_of(preferences.inbox_of(current_user(request).id)))

    @extend_schema(
        operation_id="change_notification_preferences",
        summary="Change what goes out",
        request=PreferenceChangeSerializer,
        responses={200: NotificationPreferencesSerializer},
    )
    def patch(self, request: Request) -> Response:
        """What the body leaves out stays as it is."""
        changes = parsed(PreferenceChangeSerializer, request)
        inbox = preferences.change(user_id=current_user(request).id, changes=changes)
        return Response(preferences.preferences_of(inbox))


@in_notifications
class Unsubscribe(OpenEndpoint):
    @extend_schema(exclude=True)
    def get(self, request: Request, code: str) -> Response:
        """Changes nothing, since mail scanners follow links. A person is sent on to confirm."""
        page = f"{settings.PUBLIC_URL}/#/unsubscribe/{quote(code)}"
        return Response(status=status.HTTP_303_SEE_OTHER, headers={"Location": page})

    @extend_schema(
        operation_id="unsubscribe",
        summary="Stop all notification e-mails",
        request=None,
        responses={204: None},
    )
    def post(self, request: Request, code: str) -> Response:
        """The code is in every such e-mail. The body is ignored, as mail providers send a form."""
        preferences.unsubscribe(code=code)
        return Response(status=status.HTTP_204_NO_CONTENT)
