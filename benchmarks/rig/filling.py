"""Fills an empty installation. It runs in the installation's own process."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from pymongo import IndexModel

from benchmarks.rig.invented import WORDS
from benchmarks.rig.population import Population
from benchmarks.rig.stock import Stock
from socialgraph.explorer import leads, signals, summaries
from socialgraph.explorer.holders import Holders
from socialgraph.explorer.reconciling import difference
from socialgraph.explorer.subjects import alone
from socialgraph.health import totals
from socialgraph.models.summaries import Lead
from socialgraph.mongo import Doc, database, in_batches, now
from socialgraph.review import rebuilding

YEAR = timedelta(days=365)
AT_ONCE = 2000
BULK = ("tokens", "token_links", "ties", "accounts", "venues", "contents", "metric_series")


def fill(size: int) -> Doc:
    """Returns the tokens and objects whose pages are to be timed."""
    gc.disable()  # Nothing here makes cycles, and looking for them would take a third of the time.
    start, step = now() - YEAR, timedelta(milliseconds=YEAR / size // timedelta(milliseconds=1))
    population = Population(size, start)
    stock = Stock(population)
    middle = len(population.ordinary_numbers) // 2
    names = {
        population.ordinary_numbers[middle]: "token",
        population.ordinary_numbers[middle + 1]: "other_token",
        population.famous_number: "famous_token",
    }
    marks: Doc = {"common_word": WORDS[0]}
    with _indexes_last():
        for numbers in in_batches(range(size), AT_ONCE):
            for number in numbers:
                token = stock.add_token(number, start + step * number)
                if number in names:
                    marks[names[number]] = token
            stock.insert()
        for kind, stored in stock.shared.values():
            stock.add_object(kind, stored)
        stock.insert()
    _derive(stock)
    places = ("famous", "famous_post", "ordinary", "chain")
    return marks | {name: getattr(population, name).root for name in places}


def _derive(stock: Stock) -> None:
    """The product's own code, though the explorer's runs only for the objects that several tokens link."""
    shared: Iterator[Doc] = (
        doc | {"object": kind} for kind, doc in stock.shared.values() if doc["token_count"] > 1
    )
    for batch in in_batches(shared, AT_ONCE):
        summaries.update([alone(stored) for stored in batch])
        derived = leads.derive({stored["_id"]: stored for stored in batch}, Holders(()))
        difference(Lead, (), derived.values()).write()
    firsts = {lead["listers"][0][1] for lead in stock.leads.values() if len(lead["listers"]) > 1}
    signals.write(signals.outdated(firsts))
    rebuilding.rebuild()
    totals.renew()


@contextmanager
def _indexes_last() -> Iterator[None]:
    indexes = {}
    for name in BULK:
        made = [dict(index) for index in database()[name].list_indexes() if index["name"] != "_id_"]
        indexes[name] = [IndexModel(list(index.pop("key").items()), **index) for index in made]
        database()[name].drop_indexes()
    yield
    for name, models in indexes.items():
        database()[name].create_indexes(models)
