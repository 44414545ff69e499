from celery import shared_task

from games.figures.counting.laps import count_next
from project.health.sweeps import sweep


@shared_task(name="figures.count")
def count() -> None:
    sweep("figures", count_next)
