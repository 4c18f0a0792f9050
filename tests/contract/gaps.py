"""Every field of every reply, missing or null in turn."""

from dataclasses import replace

import orjson
from selectolax.lexbor import LexborHTMLParser

from socialgraph.collection.planner import key_of
from tests.contract.bench import Trial
from tests.contract.failures import kind_of, sound_trials


async def a_missing_field_is_never_a_crash_an_absence_or_a_zero(bench):
    cases = {}
    for sound in await sound_trials(bench):
        for place, (provider, url) in enumerate(dict.fromkeys(sound.calls)):
            for gap, body in _with_gaps(sound.replies[url]):
                trial = Trial(sound.subject, sound.config, url, _answering(body))
                cases.setdefault((kind_of(sound), provider.name, place, gap), (sound, gap, trial))
    assert cases, "R-10: no reply had a field"
    await bench.run(trial for *_, trial in cases.values())
    wrong = [
        f"{gap} in {trial.spoiled}: {trial}"
        for sound, gap, trial in cases.values()
        if not _is_right(sound, trial)
    ]
    assert not wrong, "R-10: " + "\n".join(wrong)


def _is_right(sound, trial):
    if trial.status != "ok":
        return trial.status == "error" and trial.cause.startswith("upstream_unavailable")
    whole = {key_of(thing): thing for thing in sound.objects}
    return all(
        key_of(thing) in whole
        and all(
            value != 0 or whole[key_of(thing)].metrics.get(name) == 0 for name, value in thing.metrics.items()
        )
        for thing in trial.objects
    )


def _answering(body):
    return lambda _request, right: replace(right, body=body)


def _with_gaps(reply):
    if "json" in reply.headers.get("content-type", ""):
        return ((gap, orjson.dumps(value)) for gap, value in _json_gaps(orjson.loads(reply.body), ""))
    return _html_gaps(reply.body) if reply.status == 200 and reply.body.startswith(b"<") else ()


def _json_gaps(value, path):
    if isinstance(value, list):
        for place, item in enumerate(value):
            for gap, changed in _json_gaps(item, f"{path}[]"):
                yield gap, [*value[:place], changed, *value[place + 1 :]]
    elif isinstance(value, dict):
        for name, item in value.items():
            yield f"no {path}.{name}", {other: value[other] for other in value if other != name}
            if item is not None:
                yield f"null {path}.{name}", value | {name: None}
            for gap, changed in _json_gaps(item, f"{path}.{name}"):
                yield gap, value | {name: changed}


def _html_gaps(body):
    selector = "head *, body *"
    for place in range(len(LexborHTMLParser(body).css(selector))):
        page = LexborHTMLParser(body)
        node = page.css(selector)[place]
        gap = f"no <{node.tag} {next(iter(node.attributes.values()), '')}>"
        node.decompose()
        yield gap, page.html.encode()


CHECKS = (a_missing_field_is_never_a_crash_an_absence_or_a_zero,)
