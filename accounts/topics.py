"""What this app publishes to the outbox."""

#: Payload: `{"user": id}`.
ACCOUNT_CLOSED = "account.closed"

#: Payload: `{"purpose", "user": id or null, "address": a keyed digest}`. For this app's own use.
MAIL_REQUESTED = "account.mail_requested"
