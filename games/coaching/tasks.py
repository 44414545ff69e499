"""The sweep finds every unfinished review in PostgreSQL, so any task may be lost or doubled."""

from celery import shared_task

from games.coaching import reviews


@shared_task(name="coaching.start_review")
def start_review(review_id: str) -> None:
    reviews.start_review(review_id)


@shared_task(name="coaching.continue_reviews")
def continue_reviews() -> None:
    reviews.continue_reviews()
