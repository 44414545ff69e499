"""What this app publishes to the outbox, for itself."""

#: Something for an inbox. Payload: a `notices.Notice`.
NOTICE = "notification.notice"
#: Payload: `{"notification": id}`.
EMAIL = "notification.email"
#: Payload: `{"notification": id, "device": id}`.
PUSH = "notification.push"
