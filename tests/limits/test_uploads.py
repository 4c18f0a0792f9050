import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from socialgraph.intake import uploads

# Above what Django holds in memory.
LIMIT = 3_000_000


@pytest.fixture(autouse=True)
def low_limit(monkeypatch):
    monkeypatch.setattr(uploads, "MAX_UPLOAD", LIMIT)


def upload(client, size, **fields):
    return client.post("/import/file/", {**fields, "file": SimpleUploadedFile("list.csv", b"a" * size)})


def test_a_file_within_the_limit_is_kept(client_as, staff, db):
    assert upload(client_as(staff), LIMIT - 1000).status_code == 302
    assert db.uploads.find_one()["size"] == LIMIT - 1000


def test_a_file_past_the_limit_is_refused_and_never_written_to_disk(client_as, staff, db, settings, tmp_path):
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path / "absent"  # Writing there would fail.
    client = client_as(staff, enforce_csrf_checks=True)
    token = client.get("/import/").cookies["csrftoken"].value
    assert "The file is too large" in upload(client, LIMIT + 1, csrfmiddlewaretoken=token).text
    assert db.uploads.count_documents({}) == 0


def test_an_upload_needs_the_csrf_token(client_as, staff, db):
    assert upload(client_as(staff, enforce_csrf_checks=True), 10).status_code == 403
    assert db.uploads.count_documents({}) == 0
