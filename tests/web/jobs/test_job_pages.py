from socialgraph.models.job import Job
from socialgraph.mongo import rows
from tests.support.graphs import add_token
from tests.support.queries import no_collection_scan

URL = "https://x.com/acme"


def test_only_staff_see_the_buttons(client_as, staff, operator):
    for path in ("/", f"/tokens/{add_token(urls=[URL])}/"):
        assert "Recollect" in client_as(staff).get(path).text
        assert "Recollect" not in client_as(operator).get(path).text


def test_selected_tokens_are_previewed_before_anything_starts(client_as, staff):
    ids = [add_token(urls=[f"{URL}{number}"]) for number in range(3)]
    response = client_as(staff).post("/jobs/selected/", {"token": ids[:2]}, follow=True)
    assert (response.context["preview"].urls, rows(Job).find_one()) == (2, None)


def test_selecting_nothing_says_so(client_as, staff):
    assert "Tick the tokens" in client_as(staff).post("/jobs/selected/", follow=True).text


def test_a_cancelled_job_is_listed_shown_and_downloaded(client_as, staff):
    client = client_as(staff)
    path = client.post("/jobs/start/", {"token": add_token(urls=[URL])}).url
    with no_collection_scan():
        assert "1 URL put back" in client.post(f"{path}cancel/", follow=True).text
        assert path in client.get("/jobs/").text
    assert b'"state":"cancelled"' in client.get(f"{path}?download=jsonl").getvalue()
    assert b'"cancelled"' in client.get("/jobs/?download=csv").getvalue()
