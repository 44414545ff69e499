"""Reminders, push services, and where outgoing requests may go."""

from project import environment
from project.outgoing import environment as _outgoing

NOTIFY_CLOCK_SECONDS = environment.whole_number("NOTIFY_CLOCK_SECONDS", 300, most=14 * 86400)

OUTGOING_ALLOWED_NETWORKS = _outgoing.allowed_networks()

VAPID_SUBJECT = _outgoing.vapid_subject()

FCM_ACCOUNT = _outgoing.fcm_account()
FCM_URL = environment.text("FCM_URL", "https://fcm.googleapis.com").removesuffix("/")
