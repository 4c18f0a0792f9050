from django.utils.html import format_html

from socialgraph.markup import markup


def test_it_escapes_as_django_does():
    pattern, text = '<a title="{0}">{0}</a>', """<b onclick="x" id='y'>&amp; {0} \u202e"""
    assert markup(pattern, text) == format_html(pattern, text)
