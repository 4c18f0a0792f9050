import secrets

from django.contrib.auth.models import User


def create_if_missing() -> tuple[str, str] | None:
    """The name and random password of a new admin, or None when there is an admin already."""
    if User.objects.filter(is_superuser=True, is_active=True).exists():
        return None
    taken = User.objects.filter(username="admin").exists()
    name = f"admin-{secrets.token_hex(2)}" if taken else "admin"
    password = secrets.token_hex(10)
    User.objects.create_superuser(name, password=password)
    return name, password
