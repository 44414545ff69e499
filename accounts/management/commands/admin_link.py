from typing import Any

from django.core.management.base import BaseCommand

from accounts.staff.setup import issue_link


class Command(BaseCommand):
    help = "Prints a link that sets up an admin. It works once, for a day, and voids earlier ones."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(issue_link())
