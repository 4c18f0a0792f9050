"""The fuzz targets hold for their seeds, and for every input that once broke one."""

from importlib import import_module

import pytest

from benchmarks.fuzz import TARGETS, telegram
from generators.contract.errors import ExternalFetchError
from generators.telegram import pages


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_holds_for_its_seeds(name):
    target = import_module(f"benchmarks.fuzz.{name}")
    assert target.SEEDS
    for seed in target.SEEDS:
        target.check(seed)


@pytest.mark.parametrize("read", [pages.message, pages.preview])
def test_a_telegram_time_beyond_the_calendar_is_a_changed_shape(read):
    with pytest.raises(ExternalFetchError, match="changed_shape"):
        read(telegram.SEEDS[1].replace(b"T01:00", b"T00:00"))
