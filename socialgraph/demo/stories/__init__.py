"""The demo's invented stories. Each is a function that writes on a `Stage`."""

from datetime import datetime

from socialgraph.demo.stage import Stage
from socialgraph.demo.stories import accounts, crowd, posts, statuses, titles


def stage_on(day: int, began: datetime) -> Stage:
    """The world as it was `day` days before the first seeding. That of day 0 is served from then on."""
    stage = Stage(began, day)
    for module in (accounts, posts, titles, statuses, crowd):
        for story in module.STORIES:
            story(stage)
    return stage
