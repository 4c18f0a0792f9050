"""The generator rules. The rules lab and docs/rules.md both take their words from here."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Rule:
    number: str
    title: str
    # Backticks mark names from the code.
    text: str
    harm: str
    # Whether the planner refuses a graph that breaks it.
    refused: bool = False


RULES = (
    Rule(
        "R-1",
        "One chain",
        "Start at `root_ref` and keep following `parent_ref`: you must meet each bundle exactly once. "
        "That rules out forks, loose bundles and loops.",
        "The token seems to list things that its issuer never did.",
        refused=True,
    ),
    Rule(
        "R-2",
        "One post, one bundle",
        "Keep a post together with its author and its venue. Open another bundle only for the original of "
        "a quote, repost, crosspost, forward or fork.",
        "The extra bundle hangs loose, against R-1.",
    ),
    Rule(
        "R-3",
        "An original is a content",
        "The bundle that a `parent_ref` leads to must hold a content.",
        "`parent_content_id` stays null and nobody is told.",
        refused=True,
    ),
    Rule(
        "R-4",
        "Nothing empty",
        "Put at least one object in every bundle. "
        "If there is none at all, answer with a status, not a graph.",
        "A URL counts as collected with nothing behind it.",
        refused=True,
    ),
    Rule(
        "R-5",
        "Refs differ",
        "No two bundles of a graph share a `ref`. They may well hold an object with the same `platform_key`.",
        "One bundle hides the other.",
        refused=True,
    ),
    Rule(
        "R-6",
        "Point at the original",
        "The post that quotes carries the `parent_ref`, and the post that is quoted is where it leads.",
        "What was listed and what was quoted change places.",
    ),
    Rule(
        "R-7",
        "A lasting key, or no object",
        "Give each object and each mention the platform's own id as `platform_key`, never a blank and never "
        "a handle. When no id is to be had, omit the object; the status explains.",
        "Each rename makes another row for the same thing.",
    ),
    Rule(
        "R-8",
        "Whole objects only",
        "Create an object only with all of its promised fields, even if that takes another call. One that "
        "comes nested in another reply is the likeliest to be partial.",
        "Collection never overwrites, so the partial copy is kept.",
    ),
    Rule(
        "R-9",
        "One normaliser",
        "Normalise outbound URLs exactly as listed URLs are, and discard any that cannot be.",
        "A post that does link to the token's site appears not to.",
    ),
    Rule(
        "R-10",
        "Map each field by name",
        "Copy metrics and `data` one field at a time into the platform's own type, the same for all of its "
        "providers. Do not pass a reply through whole. Where a number is absent, write null and not 0.",
        "Fields go missing, or get stored by accident, in silence.",
    ),
    Rule(
        "R-11",
        "Subtype is not identity",
        "Choose `subtype` from what was fetched and keep it out of the key, because it can change: a channel "
        "that is empty today may have posts tomorrow.",
        "The same thing is stored twice.",
    ),
    Rule(
        "R-12",
        "No database ids",
        "Leave `creator_id`, `venue_id` and `parent_content_id` to the writer. "
        "A generator knows no ids of ours.",
        "References lead to the wrong row, or to none.",
    ),
    Rule(
        "R-13",
        "A graph means ok",
        "Every `ok` result has a graph, and no other result has one.",
        "A URL succeeds and yet links nothing.",
    ),
    Rule(
        "R-14",
        "Say whether you called",
        "Set `attempted` only if a request really went out. URLs served by one look-up all get its result, "
        "and cost is the number of requests.",
        "Retries are mistimed and spending is miscounted.",
    ),
    Rule(
        "R-15",
        "Raise failures",
        "When a call fails, raise `ExternalFetchError` with its code. "
        "Choosing the status is the processor's job.",
        "We keep asking for what is gone, or give up on what is there.",
    ),
    Rule(
        "R-16",
        "A kind comes with a key",
        "`classify` answers either a kind and its key, or `unknown` and no key. A search whose `?q=` is "
        "blank is `unknown`.",
        "Something is stored under a blank key.",
    ),
    Rule(
        "R-17",
        "Expect normal forms",
        "URLs reach a generator already normalised. "
        "One that then fails to normalise is a fault of ours, so raise.",
        "The fault hides among the `unsupported` URLs.",
    ),
    Rule(
        "R-18",
        "Every path gives the same object",
        "Whichever URL or provider leads to an object, its fields must be equal. "
        "Fetch what one path lacks, or "
        "leave that field out of all of them, and compare entire objects in tests.",
        "What is stored depends on which URL came first.",
    ),
)
RULE_OF = {rule.number: rule for rule in RULES}
