from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework import status
from rest_framework.request import Request
from rest_framework.response import Response

from accounts.authentication import current_token, current_user
from games.notifications import devices
from games.notifications.api.answers import PushDeviceSerializer, PushSetupSerializer
from games.notifications.api.inbox import in_notifications
from games.notifications.api.requests import (
    FcmRegistrationSerializer,
    WebPushSubscriptionSerializer,
)
from games.notifications.channels import web_push
from games.notifications.devices import CHANNEL_OFF, TOO_MANY_DEVICES
from games.notifications.models import Channel, Device
from project.api.fields import NoBody, parsed, parsed_query, rfc3339
from project.api.paging import PageQuery, page, page_of
from project.api.schema import problems
from project.api.views import Endpoint, OpenEndpoint


@in_notifications
class Setup(OpenEndpoint):
    @extend_schema(
        operation_id="get_push_setup",
        summary="Get the channels and the Web Push key",
        responses={200: PushSetupSerializer},
    )
    def get(self, request: Request) -> Response:
        return Response({"channels": devices.channels(), "vapid_public_key": web_push.public_key()})


@in_notifications
class WebPush(Endpoint):
    @extend_schema(
        operation_id="register_web_push",
        summary="Push to this browser",
        request=WebPushSubscriptionSerializer,
        responses={200: PushDeviceSerializer, **problems(TOO_MANY_DEVICES)},
    )
    def put(self, request: Request) -> Response:
        """Replaces any registration of the caller's token, and ends when that is revoked."""
        body = parsed(WebPushSubscriptionSerializer, request)
        return _register(request, Channel.WEB_PUSH, body["endpoint"], body["keys"])


@in_notifications
class Fcm(Endpoint):
    @extend_schema(
        operation_id="register_fcm",
        summary="Push to this phone",
        request=FcmRegistrationSerializer,
        responses={200: PushDeviceSerializer, **problems(TOO_MANY_DEVICES, CHANNEL_OFF)},
    )
    def put(self, request: Request) -> Response:
        """Replaces any registration of the caller's token, and ends when that is revoked."""
        body = parsed(FcmRegistrationSerializer, request)
        return _register(request, Channel.FCM, body["registration_token"], {})


@in_notifications
class Devices(Endpoint):
    @extend_schema(
        operation_id="list_push_devices",
        summary="List your push devices",
        parameters=[PageQuery],
        responses={200: page_of(PushDeviceSerializer)},
    )
    def get(self, request: Request) -> Response:
        parsed_query(NoBody, request)
        own, order = devices.devices_of(current_user(request).id), ("-created_at", "id")
        return page(request, own, order, lambda rows: [_present(row, request) for row in rows])


@in_notifications
class OneDevice(Endpoint):
    @extend_schema(
        operation_id="remove_push_device",
        summary="Stop pushing to a device",
        request=None,
        responses={204: None},
    )
    def delete(self, request: Request, id: UUID) -> Response:
        """It stays signed in."""
        devices.remove(user_id=current_user(request).id, device_id=id)
        return Response(status=status.HTTP_204_NO_CONTENT)


def _register(request: Request, channel: Channel, address: str, keys: dict[str, str]) -> Response:
    token = current_token(request)
    device = devices.register(token=token, channel=channel, address=address, keys=keys)
    return Response(_present(device, request))


def _present(device: Device, request: Request) -> dict[str, Any]:
    return {
        "id": str(device.id),
        "channel": device.channel,
        "name": device.token.device,
        "current": device.token_id == current_token(request).id,
        "created_at": rfc3339(device.created_at),
    }
