"""Writes the generator rules into docs/rules.md: `python -m socialgraph.lab.rules_page`."""

from pathlib import Path

from generators.contract.rules import RULES

PAGE = Path(__file__).parents[2] / "docs" / "rules.md"
START = "<!-- From generators/contract/rules.py, by `python -m socialgraph.lab.rules_page`. -->\n"
END = "<!-- End of the generated table. -->\n"


def with_rules(page: str) -> str:
    table = ["| Rule | What to do | Otherwise |", "|---|---|---|"]
    table += [f"| {rule.number} | **{rule.title}.** {rule.text} | {rule.harm} |" for rule in RULES]
    return "\n".join([page[: page.index(START)] + START, *table, "", page[page.index(END) :]])


if __name__ == "__main__":
    PAGE.write_text(with_rules(PAGE.read_text("utf-8")), "utf-8")
