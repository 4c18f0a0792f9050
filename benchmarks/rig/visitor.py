"""A signed-in visitor inside a web process: an address in on each line, its seconds and status out."""

import json
import sys
from collections.abc import Callable
from time import perf_counter
from uuid import uuid4

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.test import Client, RequestFactory


def signed_in(username: str) -> Callable[[str], tuple[float, str]]:
    application = get_wsgi_application()
    from django.contrib.auth.models import User

    from socialgraph.api import keys
    from socialgraph.web.access import set_role

    user, client = User.objects.get_or_create(username=username)[0], Client()
    set_role(user, username)
    client.force_login(user)
    key = keys.make(user.pk, str(uuid4()))
    requests = RequestFactory(headers={"Host": "localhost", "Authorization": f"Bearer {key}"})
    requests.cookies = client.cookies
    requests.cookies[settings.CSRF_COOKIE_NAME] = "a" * 32

    def visit(address: str) -> tuple[float, str]:
        environ, statuses = requests.get(address).environ, []
        started = perf_counter()
        response = application(environ, lambda status, *_: statuses.append(status))  # type: ignore[arg-type]
        b"".join(response)
        response.close()
        return perf_counter() - started, statuses[0]

    return visit


if __name__ == "__main__":
    visit = signed_in(sys.argv[1])
    for line in sys.stdin:
        print(json.dumps(visit(line.strip())), flush=True)
