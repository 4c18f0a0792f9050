from functools import partial

from generators.registry import generator_classes
from socialgraph.refresh import retention, running
from socialgraph.schedule import Chore

CHORES = [
    Chore("retention", retention.sweep, retention.SWEEP_EVERY.total_seconds() * 0.9),
    *(
        Chore(f"refresh.{platform}", partial(running.take_turn, platform), 5, alone=False)
        for platform in generator_classes()
    ),
]
