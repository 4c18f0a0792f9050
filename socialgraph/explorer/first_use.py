"""Who else links an object, and who was first, as sentences."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from bson import ObjectId

from socialgraph.browse.objects import keyed_by_address
from socialgraph.collection.ties import GRACE
from socialgraph.explorer.facts import Fact, Part, fact, named_token
from socialgraph.explorer.queries import Count
from socialgraph.explorer.standing import Standing
from socialgraph.explorer.subjects import Subject
from socialgraph.models.tie import HAND_OVER
from socialgraph.mongo import Doc
from socialgraph.templatetags.browse import kind_label
from socialgraph.wording import counted, span

_BASES = {
    "launch": "by launch time",
    "first_sighting": "by our first sighting, as no launch time is known",
    "mixed": "by our first sighting of the one whose launch time is unknown",
}


def this(stored: Doc) -> str:
    """An address may have been someone else's when another token listed it."""
    return "the same address" if keyed_by_address(stored) else f"this {kind_label(stored)}"


def basis(*tokens: Doc) -> str:
    known = [bool(token["launched_at"]) for token in tokens]
    return "launch" if all(known) else "mixed" if any(known) else "first_sighting"


def basis_words(*tokens: Doc) -> str:
    return _BASES[basis(*tokens)]


def start_words(token: Doc) -> str:
    return "launch" if token["launched_at"] else "we first saw the token"


def tokens_words(count: Count, adjective: str = "") -> str:
    return ("" if count.exact else "at least ") + counted(count.number, f"{adjective} token".strip())


@dataclass(frozen=True)
class Use:
    """One token's link to one subject, among the others'."""

    token: Doc
    tie: Doc
    stored: Doc
    subject: Subject
    before: Standing
    # Reaches at least as far as the first tokens to list it.
    whole: Standing
    tokens: Mapping[ObjectId, Doc]
    evidence: str

    def facts(self) -> Iterator[Fact]:
        yield from self._lateness()
        yield from self._earlier()
        yield from self._first()
        yield from self._others()

    def _lateness(self) -> Iterator[Fact]:
        gap, start = self.tie["observed_at"] - self.token["started_at"], start_words(self.token)
        values = {"late": self.tie["late"], "observed_after_seconds": gap.total_seconds()}
        if self.tie["late"]:
            why = "through a hand-over" if self.tie["late"] == HAND_OVER else "to an account made later"
            wording = "This link, seen {gap} after {start}, was gained {why}. It never counts as first."
            yield fact("late", self.evidence, values, wording, why=why, gap=span(gap), start=start)
        elif gap > GRACE:
            doubt = "; the handle may have been another's before" if self.tie["handle"] else ""
            wording = "We saw the link {gap} after {start}" + doubt + "."
            yield fact("observed_late", self.evidence, values, wording, gap=span(gap), start=start)

    def _earlier(self) -> Iterator[Fact]:
        before = self.before
        for kind, number, wording in (
            ("earlier_listed", before.listed, "{This} was listed by {tokens}{handles}."),
            ("earlier_quoted", before.quoted, "{tokens} reached {this} only through a quote."),
            ("earlier_late", before.late, "{tokens} gained a link to it late, which never counts as first."),
        ):
            if number:
                handles = before.listed_handles if kind == "earlier_listed" else []
                words = tokens_words(before.count(number), "earlier")
                yield fact(
                    kind,
                    self.evidence,
                    {"tokens": number, "exact": before.exact, "handles": handles},
                    wording,
                    this=this(self.stored),
                    This=_capital(this(self.stored)),
                    tokens=Part(_capital(words) if wording.startswith("{tokens}") else words, self.evidence),
                    handles=f" under {len(handles)} handles" if len(handles) > 1 else "",
                )

    def _first(self) -> Iterator[Fact]:
        if not self.whole.first or self.subject.token_count == 1:
            return
        first = self.tokens[self.whole.first["token_id"]]
        gap, together = self.token["started_at"] - first["started_at"], self.whole.firsts - 1
        among_first = not gap and not self.tie["late"] and self.tie["link_depth"] == 0
        first = self.token if among_first else first
        values = {"token_id": str(first["_id"]), "seconds_before": gap.total_seconds(), "tied_with": together}
        values["basis"] = basis(self.token, first)
        wording = (
            "This token was the first to list {this}" if among_first else "The first to list it was {first}"
        )
        if together:
            wording += ", together with {others} that started at the same moment"
        if gap:
            wording += ", {gap} before" if gap.total_seconds() > 0 else ", {gap} after this token"
        yield fact(
            "is_first" if among_first else "first",
            self.evidence,
            values,
            wording + " ({basis}).",
            this=this(self.stored),
            first=named_token(first),
            others=Part(counted(together, "other token"), self.evidence),
            gap=span(gap),
            basis=basis_words(self.token, first),
        )

    def _others(self) -> Iterator[Fact]:
        mine = self.tie["link_depth"] == 0
        listed, quoted = self.subject.listed_count - mine, self.subject.quoted_count - (not mine)
        values = {"listed": listed, "quoted": quoted}
        if not listed and not quoted:
            yield fact(
                "alone", self.evidence, values, "No other token we know links {this}.", this=this(self.stored)
            )
        elif listed + quoted > self.before.listed + self.before.quoted + self.before.late:
            wording = "In all, {tokens} {link} it: {listed} listed, {quoted} through a quote."
            yield fact(
                "others",
                self.evidence,
                values,
                wording,
                tokens=Part(counted(listed + quoted, "other token"), self.evidence),
                link="links" if listed + quoted == 1 else "link",
                listed=f"{listed:,}",
                quoted=f"{quoted:,}",
            )


def _capital(words: str) -> str:
    return words[0].upper() + words[1:]
