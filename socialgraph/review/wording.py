"""The review area's codes in plain words."""

KIND = {
    "same_title": "Same-title review candidate · not auto-merged",
    "missing_key": "Missing-key review candidate · not auto-merged",
}
RULE = {
    "exact_title": "The titles match, apart from case, width and spacing",
    "similar_title": "Weaker match: some titles differ in punctuation or word breaks",
    "absent_handle": "A listed handle gave no object, and these have or had it",
    "bare_name": "A bare @name names no platform, and these have or had it",
}
STATE = {
    "open": "Open",
    "unsure": "Unsure",
    "same": "Same",
    "different": "Different",
    "split": "Partly the same",
}
EVIDENCE = {
    "token": "Shared token",
    "handle": "Shared handle",
    "author": "Same author",
    "outbound_url": "Shared outbound URL",
}
_UNSURE = ("Not enough evidence", "Needs a second opinion", "Needs a fresh read")
REASONS = {
    "same_title": {
        "same": ("Same owner, new id", "Same thing at two addresses", "They point to each other"),
        "different": ("Only the title is alike", "One copies the other", "Boilerplate title"),
        "unsure": _UNSURE,
    },
    "missing_key": {
        "same": ("It had the name at launch", "It points to the token", "The token's other links agree"),
        "different": (
            "Only the name is alike",
            "It had the name at another time",
            "Another platform was meant",
        ),
        "unsure": _UNSURE,
    },
}
