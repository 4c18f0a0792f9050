from generators import table
from tests.support.command_line import ROOT


def test_the_docs_table_of_platforms_is_current():
    written = (ROOT / "docs" / "platform-tables.md").read_text("utf-8")
    assert written == table.page(), "run: python -m generators.table > docs/platform-tables.md"
