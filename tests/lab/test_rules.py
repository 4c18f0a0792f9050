from generators.contract.rules import RULES
from socialgraph.lab import gallery, rules_page


def test_the_rules_are_numbered_one_to_eighteen():
    assert [rule.number for rule in RULES] == [f"R-{number}" for number in range(1, 19)]


def test_the_docs_page_is_current():
    page = rules_page.PAGE.read_text("utf-8")
    assert page == rules_page.with_rules(page), "run: python -m socialgraph.lab.rules_page"


def test_the_gallery_shows_each_rule_that_the_planner_checks():
    verdicts = map(gallery.verdict_on, gallery.SHAPES)
    refusals = [verdict.refusal and verdict.refusal.rule for verdict in verdicts]
    assert refusals == [None] * 6 + ["R-1"] * 5 + ["R-3", "R-3", "R-4", "R-5"]
    assert set(filter(None, refusals)) == {rule.number for rule in RULES if rule.refused}
