"""Every call of every look-up and rereading, failing in every way."""

from generators import router
from generators.contract.results import SKIPPED
from socialgraph.collection.planner import key_of
from socialgraph.demo.simulator.faults import FAULTS
from socialgraph.demo.simulator.messages import json
from tests.contract.bench import Trial
from tests.contract.objects import promised

_CODES = {"429": "rate_limited", "401": "credential_rejected", "no_credit": "credit_exhausted"}
_REFUSALS = {
    "401": lambda _request, _right: json({"message": "Unauthorized", "error": 401}, 401),
    "no_credit": FAULTS["no_credit"],
}
_MORE = {
    "stray_404": lambda _request, _right: json({"detail": "No route matched"}, 404),
    "429": lambda _request, _right: json({"message": "Too many requests"}, 429, {"Retry-After": "0.001"}),
}


async def sound_trials(bench):
    """A look-up of every URL and a rereading of every subtype, with and without keys."""
    look_ups = await bench.everything()
    things = {promised(thing): thing for trial in look_ups for thing in trial.objects}
    return look_ups + await bench.each_way(thing for promise, thing in things.items() if promise.refreshed)


async def a_failed_call_is_an_error_or_changes_nothing(bench):
    cases = [
        (sound, provider, name, Trial(sound.subject, sound.config, url, fault))
        for sound in await sound_trials(bench)
        for provider, url in dict.fromkeys(sound.calls)
        for name, fault in (FAULTS | _MORE | _REFUSALS).items()
        if _can_happen(name, provider, sound.replies[url])
    ]
    assert cases, "R-15: no call was made"
    await bench.run(case[-1] for case in cases)
    wrong = [
        f"{name} on {trial.spoiled}: {trial}"
        for sound, provider, name, trial in cases
        if not _is_right(sound, provider, name, trial)
    ]
    assert not wrong, "R-15: " + "\n".join(wrong)


async def without_its_key_or_switched_off_a_provider_is_not_called(bench):
    upstream, urls = bench.upstream, bench.cast.urls()
    keys = upstream.full_config().keys
    ways = [
        (upstream.config(), SKIPPED),
        (upstream.config(keys=keys), ("skipped_paid",)),
        (upstream.config(paid=True), ("skipped_no_key", "credential_missing")),
    ]
    for config, allowed in ways:
        for trial in await bench.run(Trial(url, config) for url in urls):
            said = trial.cause.partition(":")[0] if trial.status == "error" else trial.status
            assert said in ("ok", *allowed) or (said == "blocked" and trial.needs_a_key), f"R-15: {trial}"
            for provider, _ in trial.calls:
                assert not config.missing(provider.needs) and config.paid >= provider.paid, f"R-14: {trial}"


def _can_happen(name, provider, sound_reply):
    if name in _REFUSALS:
        return provider.paid if name == "no_credit" else bool(provider.needs)
    if name == "stray_404":  # Of a page or a short link, any 404 is the answer.
        return provider.speaks_json
    if name == "cut":
        return bool(sound_reply.body)
    # Whatever a listed website answers with a 200 is its page.
    return not (provider.robots and name == "changed_shape")


def _is_right(sound, provider, name, trial):
    if trial.status == "error":
        return trial.cause.partition(":")[0] == _CODES.get(name, "upstream_unavailable")
    if trial.status == "blocked":
        return (provider.robots, name, trial.cause) == (True, "login_wall", "login_wall")
    if trial.status != "ok":
        return False
    if trial.meter.gap:  # An auxiliary call: the listed object remains, and its refresh is made due.
        return name not in _REFUSALS and key_of(trial.objects[0]) == key_of(sound.objects[0])
    # Another provider answered, or the call was not needed. It must not have left anything out.
    return trial.objects == sound.objects


def kind_of(trial):
    subject = trial.subject
    return router.classify(subject).source_type if isinstance(subject, str) else promised(subject)


CHECKS = (
    a_failed_call_is_an_error_or_changes_nothing,
    without_its_key_or_switched_off_a_provider_is_not_called,
)
