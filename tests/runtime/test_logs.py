import json
import logging

from django.conf import settings

from socialgraph.runtime.logs import SharedFile


def logged():
    return [
        json.loads(line) for line in (settings.HOME / "logs" / "socialgraph.log").read_text().splitlines()
    ]


def test_the_log_is_json_lines_with_the_extra_fields():
    logging.getLogger("socialgraph.example").info("stored %d", 3, extra={"platform": "x"})
    assert logged()[-1].items() >= {"level": "INFO", "message": "stored 3", "platform": "x"}.items()


def test_request_urls_are_not_logged():
    assert not logging.getLogger("httpx").isEnabledFor(logging.INFO)


def test_a_writer_follows_a_rotation_made_by_another(tmp_path):
    one, other = (SharedFile(tmp_path / "log", maxBytes=100, backupCount=2) for _ in range(2))
    other.doRollover()
    one.handle(logging.makeLogRecord({"msg": "after"}))
    one.close()
    other.close()
    assert (tmp_path / "log").read_text() == "after\n"
