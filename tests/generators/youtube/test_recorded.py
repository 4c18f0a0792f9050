from datetime import UTC, datetime

import orjson
import pytest

from generators.contract.results import NoGraph
from socialgraph.demo.simulator.messages import Response

DEVELOPERS = "UC_x5XG1OV2P6uZZ5FSM9Ttw"
CHANGED = NoGraph("error", "upstream_unavailable:changed_shape")
# The recording, the URL that it answers, and the keys of the objects or the result.
CASES = {
    "video_D-lhorsDlUQ": ("watch?v=D-lhorsDlUQ", ["D-lhorsDlUQ", DEVELOPERS]),
    "video_Ks-_Mh1QhMc": ("watch?v=Ks-_Mh1QhMc", ["Ks-_Mh1QhMc"]),
    "videos_batch_one_missing": ("watch?v=9bZkp7q19f0", ["9bZkp7q19f0"]),
    "playlists_googledevelopers": (
        "playlist?list=PLOU2XLYxmsIJpufeMHncnQvFOe0K3MhVp",
        ["PLOU2XLYxmsIJpufeMHncnQvFOe0K3MhVp", DEVELOPERS],
    ),
    "channel_googledevelopers": ("@googledevelopers", [DEVELOPERS]),
    "channels_batch_2": (f"channel/{DEVELOPERS}", [DEVELOPERS]),
    "channels_no_items_key": (f"channel/{DEVELOPERS}", NoGraph("not_found", "no_such_channel")),
    "videos_empty": ("watch?v=aBcDeFgHiJk", NoGraph("not_found", "no_such_video")),
    "error_400_key_invalid_old": ("watch?v=aBcDeFgHiJk", NoGraph("error", "credential_rejected")),
    "error_403_quota": ("watch?v=aBcDeFgHiJk", NoGraph("error", "quota_exhausted")),
    # These two hold too little to fill a video: one has no snippet, and the other is oEmbed's.
    "videos_batch_50": ("watch?v=2lAe1cqCOXo", CHANGED),
    "oembed_video": ("watch?v=pO5L6vXtxsI", CHANGED),
}


@pytest.fixture
def folder(shared):
    return shared / "recorded" / "youtube"


@pytest.fixture
def replay(upstream, folder):
    """Answers the first call with the recording, and the call for its channel with the recorded channel."""

    def replay(name, paths=None):
        def serve(_request, _world):
            file = name if len(upstream.requests) == 1 else "channel_googledevelopers"
            status = int(file.split("_")[1]) if file.startswith("error") else 200
            return Response(status, (folder / f"{file}.json").read_bytes())

        upstream.hosts["www.googleapis.com"] = serve
        urls = [f"https://www.youtube.com/{path}" for path in paths or [CASES[name][0]]]
        return upstream.look_up_all(urls, upstream.full_config())

    return replay


def test_every_recording_is_covered(folder):
    assert {file.stem for file in folder.glob("*.json")} == set(CASES)


@pytest.mark.parametrize("name", CASES)
def test_a_recording_gives_its_objects_or_its_result(replay, name):
    [result] = replay(name)
    if result.status == "ok":
        result = [each.platform_key for each in result.graph.bundles[0].objects()]
    assert result == CASES[name][1]


def test_a_recorded_video_is_mapped_field_by_field(replay):
    [bundle] = replay("video_D-lhorsDlUQ")[0].graph.bundles
    assert bundle.content.published_at == datetime(2019, 3, 21, 20, 37, 49, tzinfo=UTC)
    assert bundle.content.data["duration_seconds"] == 1267
    assert bundle.creator.handle == "googledevelopers"
    assert bundle.creator.metrics == {"subscribers": 2300000, "views": 234084903, "videos": 5783}


def test_statistics_that_are_not_sent_are_null(replay):
    [bundle] = replay("videos_batch_one_missing")[0].graph.bundles
    assert bundle.content.metrics == {"views": None, "likes": None, "comments": None}


def test_fifty_recorded_ids_are_matched_in_one_call(upstream, folder, replay):
    items = orjson.loads((folder / "videos_batch_50.json").read_bytes())["items"]
    assert replay("videos_batch_50", [f"watch?v={item['id']}" for item in items]) == [CHANGED] * 50
    assert len(upstream.requests) == 1
