"""The facts that `tokens.signals.flags` can hold, with the label of each."""

REUSED = "reused"
FIRST = "first"
LATE = "late"
RENAMED = "renamed"
HANDLE_MOVED = "handle_moved"
FRESH_ACCOUNT = "fresh_account"
WRONG_AUTHOR = "wrong_author"
POINTS_BACK = "points_back"
GONE = "gone"

FLAGS: dict[str, str] = {
    REUSED: "Socials listed by an earlier token",
    FIRST: "First to list socials that others reuse",
    LATE: "Link gained after launch",
    RENAMED: "Socials seen under several handles",
    HANDLE_MOVED: "Handle now belongs to another account",
    FRESH_ACCOUNT: "Account made within a day of launch",
    WRONG_AUTHOR: "Author never seen with the URL's handle",
    POINTS_BACK: "Profile points back to the token",
    GONE: "Socials suspended or deleted after launch",
}
