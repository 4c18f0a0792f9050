"""The collector and the schedule as Celery tasks, for more than one machine (docs/operations.md)."""
