import pytest
from django.contrib.auth.models import User

from tests.support.queries import no_collection_scan


def test_the_scan_check_notices_a_scan(operator):
    with pytest.raises(AssertionError, match="collection scan"), no_collection_scan():
        User.objects.filter(email="a@example.com").exists()


def test_the_scan_check_passes_indexed_reads_and_writes(operator):
    with no_collection_scan() as commands:
        User.objects.filter(username="operator").update(email="a@example.com")
    assert commands


def test_the_command_line_sees_the_database_of_the_test(cli, reviewer):
    code = "from django.contrib.auth.models import User; print(User.objects.get())"
    assert cli("shell", "-v0", "-c", code).stdout == "reviewer\n"
