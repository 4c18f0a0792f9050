import io
import logging
from datetime import timedelta

import pytest
import time_machine
from hypothesis import given, settings
from hypothesis import strategies as st

from socialgraph.alerts import delivery, destinations, sending
from socialgraph.alerts.message import inert
from socialgraph.mongo import now
from tests.support.alerting import USES_APPRISE, Mailbox, Webhook, alerts, say, serving

pytestmark = USES_APPRISE
HOSTILE = "@everyone <!channel> [a](https://evil.example) *b* _c_\r\nBcc: d@example.com =?utf-8?q?=40e?="


@pytest.fixture
def hook(db):
    with serving(Webhook) as server:
        destinations.add("Hook", f"http://{server.address}/s3cret/?k=a%20b", "admin")
        yield server


def send_after(seconds):
    with time_machine.travel(now() + timedelta(seconds=seconds)):
        delivery.send_due()


def received(server):
    return [each["title"] for each in server.received]


def test_an_alert_is_sent_once_with_its_link(hook, monkeypatch):
    monkeypatch.setenv("SOCIALGRAPH_PUBLIC_URL", "https://graph.example.com/")
    say("one")
    assert alerts()[0]["idempotency_key"] is None
    send_after(0)
    send_after(9999)
    [sent] = hook.received
    assert (sent["message"], sent["path"]) == ("one\nhttps://graph.example.com/feeds/", "/s3cret/?k=a+b")
    assert alerts()[0]["idempotency_key"]


def test_a_failed_send_is_retried_ever_more_rarely(hook):
    hook.statuses += [500, 500]
    say("one")
    for seconds, unused in ((0, 1), (20, 1), (35, 0), (80, 0)):
        send_after(seconds)
        assert (len(hook.statuses), hook.received, alerts()[0]["idempotency_key"]) == (unused, [], None)
    send_after(100)
    assert received(hook) == ["one"]


def test_a_failing_destination_neither_holds_up_nor_repeats_another(hook):
    with serving(Webhook) as other:
        destinations.add("Other", f"json://{other.address}/", "admin")
        hook.statuses.append(503)
        say("one", "two")
        send_after(0)
        assert (received(hook), received(other)) == ([], ["one", "two"])
        send_after(60)
        assert (received(hook), received(other)) == (["two", "one"], ["one", "two"])


def test_a_failure_is_told_without_the_address_and_no_redirect_is_followed(hook, monkeypatch):
    log = io.StringIO()
    monkeypatch.setattr(logging.root, "handlers", [logging.StreamHandler(log)])
    hook.statuses.append(307)
    say("one")
    send_after(0)
    [shown] = destinations.described()
    assert (shown["failure"], shown["waiting"]) == ("It answered with status 307.", 1)
    assert log.getvalue() == "An alert was not sent to 'Hook': It answered with status 307.\n"
    assert "s3cret" not in f"{shown}{alerts()}"


def test_a_name_adds_no_header_to_a_mail(db):
    with serving(Mailbox) as server:
        destinations.add("Mail", f"mailto://{server.address}?from=a@example.com&to=b@example.com", "admin")
        say(HOSTILE)
        send_after(0)
    [mail] = server.received
    assert (mail["Subject"], mail["To"], mail["Bcc"]) == (inert(HOSTILE), "b@example.com", None)


@pytest.mark.parametrize(
    ("address", "plugin", "attribute"),
    [
        ("https://hooks.slack.com/services/T1/B2/c3", "slack.NotifySlack", "webhook_url"),
        ("tgram://123456789:abcdefg_hijklmnop/42", "telegram.NotifyTelegram", "notify_url"),
    ],
)
def test_a_name_pings_nobody_in_a_chat(db, monkeypatch, address, plugin, attribute):
    monkeypatch.setattr(delivery, "SECONDS_APART", {})
    with serving(Webhook) as server:
        monkeypatch.setattr(f"apprise.plugins.{plugin}.{attribute}", f"http://{server.address}/")
        destinations.add("Chat", address, "admin")
        say(HOSTILE)
        send_after(0)
    [sent] = map(str, server.received)
    assert "everyone" in sent
    assert not [each for each in ("@everyone", "<!", "[a]", "*b*", "_c_", "evil.example") if each in sent]


@settings(derandomize=True, max_examples=100)
@given(st.text("@<>!#a \n\r\u2028\u202e*`:/"))
def test_no_text_keeps_a_mention_markup_or_line_break(text):
    safe = inert(text)
    assert not [each for each in ("@a", "://", *"<>*`\n\r\u2028\u202e") if each in safe]


@pytest.mark.parametrize(
    "address",
    [
        *("syslog://", "dbus://", "file:///tmp/a", "nonsense", "tgram://", "http://[", "json://a json://b"),
        "slack://T1/B2/c3?template=notes.json",
        "slack://T1/B2/c3?to=a&%54emplate=notes.json",
        "mailto://a:b@example.com?pgp=encrypt",
    ],
)
def test_an_address_that_is_no_plain_network_service_is_refused(address):
    with pytest.raises(sending.BadDestination):
        sending.checked(address)


@pytest.mark.parametrize("where", ["demo", "upstream"])
@pytest.mark.parametrize(
    "url",
    ["slack://T1/B2/c3", "jsons://hook.invalid/a", "mailto://localhost?smtp=mail.invalid&from=a@example.com"],
)
def test_nothing_leaves_loopback_in_the_demo_or_with_an_upstream(settings, monkeypatch, where, url):
    monkeypatch.setattr("apprise.Apprise.notify", lambda *args, **options: pytest.fail("it was sent"))
    settings.DEMO = where == "demo"
    monkeypatch.setenv("SOCIALGRAPH_UPSTREAM", "http://127.0.0.1:9" if where == "upstream" else "")
    with pytest.raises(sending.NotSent, match="only to this machine"):
        sending.send(url, destinations.TRIAL)


def test_the_demo_sends_to_loopback(hook, settings):
    settings.DEMO = True
    say("one")
    send_after(0)
    assert received(hook) == ["one"]
