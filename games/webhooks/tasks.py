from celery import shared_task

from games.webhooks import deliveries


@shared_task(name="webhooks.purge")
def purge() -> None:
    deliveries.purge()
