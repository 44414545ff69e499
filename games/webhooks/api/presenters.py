from typing import Any

from games.webhooks.models import Delivery, Webhook
from project.api.fields import rfc3339


def present_webhook(webhook: Webhook) -> dict[str, Any]:
    return {
        "id": str(webhook.id),
        "url": webhook.url,
        "events": webhook.events,
        "status": webhook.status,
        "created_by": {"user": str(webhook.creator_id), "name": webhook.creator.display_name},
        "created_at": rfc3339(webhook.created_at),
    }


def present_delivery(delivery: Delivery) -> dict[str, Any]:
    return {
        "id": str(delivery.id),
        "type": delivery.type,
        "round": delivery.round,
        "created_at": rfc3339(delivery.created_at),
        "status": delivery.status,
        "redeliveries": delivery.redeliveries,
        "attempts": delivery.attempts,
    }
