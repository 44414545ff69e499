"""What this app publishes to the outbox."""

#: Payload: `{"delivery": id, "redeliveries": its count when queued}`. For this app's own use.
SEND = "webhook.send"
