"""The state of collection. `report()` gives all of it as plain data."""

from socialgraph.health.reporting import report

__all__ = ["report"]
