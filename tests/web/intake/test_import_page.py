from datetime import timedelta

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from socialgraph.intake import uploads
from socialgraph.mongo import now

ADDRESS = "0x" + "ab" * 20
FILE = f"contract,name,twitter,price\n{ADDRESS},<b>Acme</b>,@acme,3\n1.2E+47,Lost,,4\n".encode()


@pytest.fixture
def client(client_as, staff):
    return client_as(staff)


def upload(client, body=FILE):
    return client.post("/import/file/", {"file": SimpleUploadedFile("list.csv", body)}).url


def test_a_preview_shows_the_columns_and_stores_no_token(client, db):
    page = client.get(upload(client), {"chain": "base"}).text
    assert "or X handles" in page and "Ignored" in page and "&lt;b&gt;Acme" in page
    assert db.tokens.count_documents({}) == 0


def test_a_preview_survives_bytes_of_another_encoding(client):
    path = upload(client, f"address,name,é\n{ADDRESS},Café,é".encode("cp1252"))
    assert "not valid UTF-8" in client.get(path, {"chain": "base"}).text
    assert "Café" in client.get(path, {"chain": "base", "encoding": "cp1252"}).text


def test_a_big_file_is_imported_outside_the_request(client, db, monkeypatch):
    monkeypatch.setattr(uploads, "SMALL", 0)
    path = upload(client)
    assert "Waiting" in client.post(f"{path}confirm/", {"chain": "base"}, follow=True).text
    uploads.run_confirmed()
    assert db.uploads.find_one()["counts"] == {"created": 1, "refused": 1}
    assert db.upload_files.chunks.count_documents({}) == 0


def test_a_file_never_confirmed_is_cleared(client, db):
    upload(client)
    db.uploads.update_one({}, {"$set": {"uploaded_at": now() - timedelta(days=2)}})
    uploads.discard_unconfirmed()
    assert db.uploads.count_documents({}) == db.upload_files.chunks.count_documents({}) == 0


def test_a_pasted_token_leads_to_its_page(client, db):
    form = {"chain": "ETH", "address": ADDRESS, "urls": "x.com/acme\r\n\r\n junk "}
    response = client.post("/import/token/", form)
    token = db.tokens.find_one({"chain": "ethereum"})
    assert response.url == f"/tokens/{token['_id']}/"
    assert [url["raw"] for url in token["social_urls"]] == ["x.com/acme", " junk "]


def test_a_bad_pasted_token_keeps_what_was_typed(client):
    page = client.post("/import/token/", {"chain": "base", "address": "0x12", "urls": "x.com/acme"}).text
    assert "40 hex digits" in page and "x.com/acme" in page


@pytest.mark.parametrize("path", ["file/", "token/", f"{'a' * 24}/confirm/", f"{'a' * 24}/discard/"])
def test_only_staff_import(client_as, reviewer, path):
    assert client_as(reviewer).post(f"/import/{path}").status_code == 403


def test_a_file_goes_from_upload_to_result_in_the_browser(page_as, staff):
    page = page_as(staff)
    page.goto("/import/")
    page.set_input_files("input[type=file]", {"name": "a.csv", "mimeType": "text/csv", "buffer": FILE})
    page.get_by_role("button", name="Preview").click()
    page.get_by_text("This file names no chain").wait_for()
    page.get_by_label("Chain of rows").fill("base")
    page.get_by_text("The first tokens").wait_for()
    page.get_by_role("button", name="Import this file").click()
    page.get_by_text("Import finished").wait_for()
    assert "spreadsheet" in page.get_by_role("row", name="Line 3").inner_text()


def test_importing_straight_after_a_change_uses_the_new_choice(client, page_as, staff, db):
    page = page_as(staff)
    page.goto(f"{upload(client)}?chain=base")
    page.get_by_label("Chain of rows").fill("ethereum")
    page.get_by_role("button", name="Import this file").click()
    page.get_by_text("Import finished").wait_for()
    assert db.tokens.find_one()["chain"] == "ethereum"
