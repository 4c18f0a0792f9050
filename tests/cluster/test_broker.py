import ssl

import psutil
import pytest
from redis import SSLConnection

from socialgraph.cluster.app import celery_app
from socialgraph.cluster.broker import SETTING, broker_url
from socialgraph.runtime.errors import StartError
from socialgraph.runtime.ports import free_port


@pytest.mark.parametrize(
    "url", ["amqp://:secret@host/", "secret", "redis://:secret@/0", "redis://h:secret", "redis://h/secret"]
)
def test_a_wrong_url_is_refused_without_being_repeated(monkeypatch, url):
    monkeypatch.setenv(SETTING, url)
    with pytest.raises(StartError, match=SETTING) as refusal:
        broker_url()
    assert "secret" not in str(refusal.value)


def test_the_demo_uses_no_broker(with_broker, settings):
    settings.DEMO = True
    assert broker_url() is None


@pytest.mark.parametrize("query", ["", "?ssl_ca_certs=/etc/acme.pem"])
def test_the_brokers_certificate_is_checked(monkeypatch, query):
    monkeypatch.setenv(SETTING, f"rediss://127.0.0.1:1/0{query}")
    options = celery_app().connection_for_write().ssl
    connection = SSLConnection(**options)
    assert (connection.cert_reqs, connection.check_hostname) == (ssl.CERT_REQUIRED, True)
    assert connection.ca_certs == (query.partition("=")[2] or None)


@pytest.mark.parametrize("command", ["worker", "beat"])
def test_without_a_broker_the_command_says_what_to_set(cli, command):
    result = cli(command)
    assert result.returncode == 1
    assert result.stderr.startswith(f"Set {SETTING}")


def test_with_a_broker_the_app_serves_pages_only_and_says_so(cli, with_broker):
    app, said = cli.start("serve", "--port", free_port(), "--workers", 1), ""
    for line in app.stderr:
        said += line
        if "Ctrl-C" in line:
            break
    assert "`worker` and `beat` do the rest" in said
    (child,) = psutil.Process(app.pid).children()
    assert "work" not in child.cmdline()
