"""The shapes of answers, for the OpenAPI document."""

from typing import Any

from rest_framework import serializers

from games.notifications.models import Channel, Kind
from project.api.fields import OpenEnum, Time

Fields = dict[str, "serializers.Field[Any, Any, Any, Any]"]


class NotificationSenderSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()


class NotificationSerializer(serializers.Serializer[Any]):
    """One piece of news. Show `title` and `body` as plain text."""

    def get_fields(self) -> Fields:
        # Not declared in the class, where `data` already means something.
        return {
            "id": serializers.UUIDField(),
            "seq": serializers.IntegerField(help_text="Rises with each of the user's."),
            "kind": OpenEnum(Kind.values),
            "title": serializers.CharField(),
            "body": serializers.CharField(),
            "url": serializers.CharField(help_text="Its page in the web client."),
            "match": serializers.UUIDField(allow_null=True),
            "sender": NotificationSenderSerializer(allow_null=True),
            "data": serializers.DictField(help_text="Facts that depend on `kind`."),
            "read": serializers.BooleanField(),
            "created_at": Time(),
        }


class UnreadSerializer(serializers.Serializer[Any]):
    unread = serializers.IntegerField(help_text="How many notifications are unread.")


class ChannelChoicesSerializer(serializers.Serializer[Any]):
    """Whether one kind of news goes out on each channel."""

    def get_fields(self) -> Fields:
        return {channel: serializers.BooleanField() for channel in Channel.values}


class NotificationPreferencesSerializer(serializers.Serializer[Any]):
    def get_fields(self) -> Fields:
        return {kind: ChannelChoicesSerializer() for kind in Kind.values}


class PushSetupSerializer(serializers.Serializer[Any]):
    channels = serializers.ListField(child=OpenEnum(Channel.values))
    vapid_public_key = serializers.CharField(help_text="A browser's `applicationServerKey`.")


class PushDeviceSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    channel = OpenEnum([Channel.WEB_PUSH, Channel.FCM])
    name = serializers.CharField(help_text="The `device` that it signed in with.")
    current = serializers.BooleanField(help_text="Whether it belongs to the caller's token.")
    created_at = Time()
