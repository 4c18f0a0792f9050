from generators.routing import TAIL, Route, Rules, Site, none_of

_VIDEO = rf"{none_of('videoseries live_stream')}(?P<key>[\w-]{{11}})"
# Handles may be in any script; U+FFFD stands for bytes that were no text.
_HANDLE = r"(?:[\w.-]|[^\x00-\xb6\u2000-\u206f\ufffd]){1,30}"
_TRACKING = frozenset({"si", "feature", "pp", "ab_channel", "app", "sub_confirmation"})

_ROUTES = (
    Route("youtube_video", "/watch", "https://www.youtube.com/watch?v=aBcDeFgHiJk", parameter=("v", _VIDEO)),
    Route(
        "youtube_video",
        rf"/(?:shorts|live|embed|watch|v|e)/{_VIDEO}",
        "https://youtube.com/shorts/aBcDeFgHiJk",
    ),
    Route("youtube_channel", rf"/(?P<key>@{_HANDLE}){TAIL}", "https://youtube.com/@AcmeCoin", fold=str.lower),
    Route(
        "youtube_channel",
        rf"/channel/(?P<key>(?-i:UC)[\w-]{{22}}){TAIL}",
        "https://www.youtube.com/channel/UCaBcDeFgHiJkLmNoPqRsTuV",
    ),
    Route(
        "youtube_channel",
        rf"/(?P<key>user/[\w.-]{{1,64}}){TAIL}",
        "https://www.youtube.com/user/AcmeCoin",
        fold=str.lower,
    ),
    Route(
        "youtube_playlist",
        "/(?:playlist|embed/videoseries)",
        "https://www.youtube.com/playlist?list=PLaBcDeFgHiJkLmNoP",
        parameter=("list", r"(?P<key>[\w-]{10,64})"),
    ),
)

RULES = Rules(
    sites=(
        Site("youtube.com m.youtube.com", _ROUTES, "www.youtube.com", _TRACKING),
        Site("*.youtube.com youtube-nocookie.com", _ROUTES, tracking=_TRACKING),
        Site(
            "youtu.be",
            (Route("youtube_video", f"/{_VIDEO}(?:&t=[0-9hms]+)?", "https://youtu.be/aBcDeFgHiJk"),),
            "youtu.be",
            _TRACKING,
        ),
    ),
    profile_url="https://www.youtube.com/@{}",
    handles={"youtube_channel": "@(.+)"},
)
