"""Every registered generator, held to every check."""

import pytest

from generators.platforms import PLATFORMS
from generators.registry import generator_classes
from tests.contract import chains, failures, gaps, objects, shapes

GENERATORS = generator_classes()
each_generator = pytest.mark.parametrize("generator", GENERATORS.values(), ids=GENERATORS)


def test_every_platform_has_a_generator():
    assert tuple(GENERATORS) == PLATFORMS


@each_generator
@pytest.mark.parametrize("check", [*shapes.CHECKS, *objects.CHECKS, *failures.CHECKS, *gaps.CHECKS])
def test_a_generator_keeps_the_contract(hold, generator, check):
    hold(generator, check)


@each_generator
def test_a_generator_follows_chains_where_its_provider_shows_them(hold, generator):
    if hold(generator, chains.has_chains):
        for check in chains.CHECKS:
            hold(generator, check)
    else:
        assert generator.platform not in ("x", "telegram", "github", "reddit")
