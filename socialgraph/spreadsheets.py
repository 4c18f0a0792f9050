"""The apostrophe that keeps a CSV cell text in a spreadsheet, and that reading the file takes off again."""

import re

_WOULD_CHANGE = re.compile(
    r"""'*(?:
        [\t\r\n] | \s*[=+\-@＝＋－＠]                  # a formula
      | (?![1-9][0-9]{0,10}\Z) \s* (?:                # a small whole number comes back as it was
            [$€£(.]*\d[\d\s.,:/%)-]*(?:e[+-]?\d+|[ap]m)?  # other numbers, dates and times
          | (?:\d\d?[ -]?)?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[ -]?\d{1,4}
          | true | false
        )\Z
    )""",
    re.VERBOSE | re.IGNORECASE,
).match


def guarded(text: str) -> str:
    return f"'{text}" if _WOULD_CHANGE(text) else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _WOULD_CHANGE(cell) else cell
