from socialgraph.demo.simulator.providers import github
from socialgraph.demo.simulator.world import Post, World


def test_a_made_up_account_keeps_its_handle_across_a_restart(tmp_path):
    before, after = World(), World()
    before.remember_in(tmp_path / "journal")
    person = before.person("x", "anyone")
    after.remember_in(tmp_path / "journal")
    assert after.person_by_id("x", person.id) == person


def test_a_scripted_repository_is_found_by_id_without_having_been_asked_for_by_name(upstream, monkeypatch):
    post = upstream.world.add(Post(platform="github", id="acme/widget", author=1, text="A widget"))
    content = upstream.look_up(github.url_of(post)).graph.bundles[0].content
    monkeypatch.setattr(github, "_names", {})
    assert upstream.reread(content) == content
