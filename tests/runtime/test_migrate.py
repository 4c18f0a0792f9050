from django.core.management import call_command

from socialgraph.runtime import database
from tests.support.queries import recorded


def test_a_migration_that_was_killed_midway_is_finished(db):
    db.django_migrations.delete_many({"app": "sessions"})
    db.django_session.drop_index("session_key_plain")
    database.migrate()
    assert "session_key_plain" in db.django_session.index_information()


def test_a_current_database_is_only_read(db):
    with recorded() as commands:
        database.migrate()
    assert {next(iter(command.items())) for command in commands} == {("aggregate", "django_migrations")}


def test_the_migrations_match_the_models(db, capsys):
    call_command("makemigrations", check=True, dry_run=True)
    assert "No changes" in capsys.readouterr().out
