"""Statuses, causes and lengths of time in plain words."""

from datetime import timedelta

STATUS = {
    "pending": "Waiting",
    "ok": "Collected",
    "invalid": "Not a URL",
    "unsupported": "Unsupported",
    "skipped_paid": "Needs a paid call",
    "skipped_no_key": "Needs a key",
    "not_found": "Not found",
    "blocked": "Blocked",
    "suspended": "Suspended",
    "error": "Could not read",
}
# A cause that is not here reads well enough as it is spelled.
CAUSE = {
    "upstream_unavailable": "The other side gave no readable answer",
    "rate_limited": "The other side asked us to slow down",
    "credit_exhausted": "The provider's credit is spent",
    "quota_exhausted": "The provider's quota is spent",
    "credential_missing": "A setting is missing",
    "credential_rejected": "The provider refused our key",
    "database_failure": "The result could not be stored",
    "broken_contract": "The generator broke a rule",
    "crash": "Our own code failed",
    "paid_off": "Paid calls are switched off",
    "budget_spent": "The day's budget is spent",
    "no_key": "A free key is not set",
    "not_a_url": "The text has no clear reading as a URL",
    "new_url_rules": "New URL rules read it differently",
    "names_no_object": "The URL names no account, venue or content",
    "no_generator": "No generator reads this kind of URL",
    "dmca_takedown": "Taken down after a copyright notice",
    "bot_check": "The site has a check against robots",
    "login_wall": "The site asks visitors to sign in",
    "robots": "The site's robots.txt forbids reading it",
}
_UNITS = (("year", 365 * 86_400, 2), ("day", 86_400, 2), ("hour", 3600, 1), ("minute", 60, 1))
# From this age on, a start is told by its date: "2 years ago" puts no two tokens in order.
DATED_FROM = timedelta(days=1)


def status(name: str) -> str:
    return "Leads on" if name == "hop" else STATUS.get(name, name.capitalize())


def cause(code: str | None) -> str:
    """A cause is a word, sometimes with a detail after a colon."""
    word, _, detail = (code or "").partition(":")
    words = CAUSE.get(word) or word.replace("_", " ").capitalize()
    return f"{words} ({detail if detail.isupper() else detail.replace('_', ' ')})" if detail else words


def span(length: timedelta) -> str:
    seconds = abs(length.total_seconds())
    for unit, size, least in _UNITS:
        if seconds >= size * least:
            return counted(int(seconds // size), unit)
    return counted(int(seconds), "second") if seconds >= 1 else "under a second"


def ago(age: timedelta) -> str:
    if age < timedelta(0):
        return f"in {span(age)}"
    return f"{span(age)} ago" if age >= timedelta(seconds=1) else "just now"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"


def origin(name: str) -> str:
    kind, _, own_name = name.partition(":")
    return {"file": f"the file {own_name}", "feed": f"the feed {own_name}", "person": own_name}.get(
        kind, name
    )
