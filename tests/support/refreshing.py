"""Refresh as the command runs it, in this process."""

from generators.platforms import PLATFORMS
from socialgraph.models.objects import MODEL_OF
from socialgraph.mongo import now, rows
from socialgraph.refresh import due, running
from socialgraph.refresh.lane import Run
from socialgraph.refresh.summary import Summary


def refresh(config, everything=True):
    """Returns the summary. Followers are left to the caller."""
    if everything:
        due.make_all_due()
    run = Run(config, Summary(), now(), "test")
    for platform in PLATFORMS:
        running.finish(platform, run)
    return run.summary


def only(kind):
    (stored,) = rows(MODEL_OF[kind]).find()
    return stored


def dated(db):
    return [(each["field"], each["before"], each["after"]) for each in db.object_changes.find().sort("_id")]
