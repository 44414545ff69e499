from django.urls import path

from games.notifications.api import inbox, preferences, push

urlpatterns = [
    path("notifications", inbox.Notifications.as_view()),
    path("notifications/unread", inbox.Unread.as_view()),
    path("notifications/read", inbox.ReadAll.as_view()),
    path("notifications/<uuid:id>/read", inbox.ReadOne.as_view()),
    path("notifications/preferences", preferences.Preferences.as_view()),
    path("unsubscribe/<str:code>", preferences.Unsubscribe.as_view()),
    path("push", push.Setup.as_view()),
    path("push/web", push.WebPush.as_view()),
    path("push/fcm", push.Fcm.as_view()),
    path("push/devices", push.Devices.as_view()),
    path("push/devices/<uuid:id>", push.OneDevice.as_view()),
]
