import pytest

from generators.transport.config import BadSetting, Config


@pytest.mark.parametrize(
    "environ",
    [
        {"SOCIALGRAPH_PACING": "off"},
        {"SOCIALGRAPH_UPSTREAM": "http://example.com"},
        {"SOCIALGRAPH_PAID": "maybe"},
        {"SOCIALGRAPH_REUSE_SECONDS": "86400"},
        {"SOCIALGRAPH_REDDIT_USERNAME": "two words"},
        {"SOCIALGRAPH_GITHUB_TOKEN": "pasted…"},
    ],
)
def test_an_unsafe_or_unclear_setting_is_refused_by_name(environ):
    with pytest.raises(BadSetting, match=next(iter(environ))):
        Config.from_environment(environ)
