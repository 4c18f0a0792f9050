import csv
import io
from xml.etree import ElementTree

import pytest
from bson import ObjectId

from generators.contract.graph import Bundle, chain
from tests.support.drawings import POST, tokens
from tests.support.graphs import content, resolve

TEXT = "=1+1 </script><b>&\x08"
GRAPHML = "{http://graphml.graphdrawing.org/xmlns}"


@pytest.fixture
def start(db):
    (start,) = tokens(["Acme"], [POST])
    resolve(POST, chain(Bundle(content=content("007", text=TEXT))))
    return start


@pytest.fixture
def get(client_as, operator):
    return client_as(operator).get


def test_with_no_start_it_says_where_to_find_one(get):
    assert "starts from a token or an object" in get("/graph/").text


def test_an_unknown_start_is_not_found(get):
    assert get(f"/graph/?token={ObjectId()}").status_code == 404


@pytest.mark.parametrize(
    "query",
    ["token=x", "object=user:1", "hops=5", "chain=0", "platform=$ne", "open=" + ".".join(["a" * 24] * 41)],
)
def test_a_view_outside_the_limits_is_refused(get, start, query):
    assert get(f"/graph/?token={start}&{query}").status_code == 400


def test_outside_text_stays_text_in_the_page(get, start):
    assert "</script><b>" not in get(f"/graph/?token={start}").text


def test_the_csv_has_an_edge_a_row_and_no_formula(get, start):
    body = b"".join(get(f"/graph/?token={start}&download=csv").streaming_content).decode("utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(body))
    assert (row["source_id"], row["relation"]) == (str(start), "listed")
    assert row["target_label"].startswith("'=1+1")


def test_the_graphml_is_well_formed_whatever_the_text(get, start):
    root = ElementTree.fromstring(get(f"/graph/graphml/?token={start}").content)
    token, post = root.iter(f"{GRAPHML}node")
    (edge,) = root.iter(f"{GRAPHML}edge")
    assert edge.attrib == {"source": token.get("id"), "target": post.get("id")}
    assert post.find("*[@key='label']").text.startswith("=1+1 </script><b>&")
