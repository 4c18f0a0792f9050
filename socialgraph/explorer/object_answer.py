"""The answer at the top of an object's page."""

from collections.abc import Iterator

from socialgraph.explorer.answer import tokens_path
from socialgraph.explorer.facts import Fact, Part, fact, named_token
from socialgraph.explorer.first_use import basis, basis_words, this
from socialgraph.explorer.standing import Standing
from socialgraph.explorer.subjects import Subject
from socialgraph.mongo import Doc
from socialgraph.reading import tokens_by_id
from socialgraph.wording import counted


def object_answer(stored: Doc, subject: Subject, whole: Standing, raw: bool = False) -> list[Fact]:
    """`whole` is `users.standing_of(subject)`."""
    evidence = tokens_path(stored, raw)
    return [*_counts(stored, subject, whole, evidence), *_first(whole, evidence)]


def _counts(stored: Doc, subject: Subject, whole: Standing, evidence: str) -> Iterator[Fact]:
    handles = [entry["handle"] for entry in whole.handles]
    yield fact(
        "tokens",
        evidence,
        {"listed": subject.listed_count, "quoted": subject.quoted_count, "handles": handles},
        "{tokens} {link} {this}{handles}: {listed} listed, {quoted} through a quote.",
        tokens=Part(counted(subject.token_count, "token"), evidence),
        link="links" if subject.token_count == 1 else "link",
        this=this(stored),
        handles=f" under {whole.count(len(handles))} handles" if len(handles) > 1 else "",
        listed=f"{subject.listed_count:,}",
        quoted=f"{subject.quoted_count:,}",
    )
    if whole.late:
        wording = "Of them, {late} gained the link after launch, which never counts as first."
        values = {"tokens": whole.late, "exact": whole.exact}
        yield fact("late", evidence, values, wording, late=str(whole.count(whole.late)))


def _first(whole: Standing, evidence: str) -> Iterator[Fact]:
    if tie := whole.first or whole.first_quoted:
        token = tokens_by_id([tie["token_id"]])[tie["token_id"]]
        together = max(whole.firsts - 1, 0)
        yield fact(
            "first" if whole.first else "first_quoted",
            evidence,
            {"token_id": str(token["_id"]), "basis": basis(token), "tied_with": together},
            "The first to {use} was {first} on {day}{together} ({basis}).",
            use="list it" if whole.first else "reach it through a quote",
            first=named_token(token),
            day=f"{tie['started_at'].day} {tie['started_at']:%b %Y}",
            together=f", with {counted(together, 'other')} that started at the same moment"
            if together
            else "",
            basis=basis_words(token),
        )
