from django.db import models


class Sweep(models.Model):
    """When a worker last ran one of the periodic sweeps."""

    name = models.TextField(primary_key=True)
    ran_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name
