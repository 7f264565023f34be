"""What an installation is told through environment variables."""

import os
import secrets
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock

from extraction.data_folder import data_folder


def prepared_data_folder() -> Path:
    folder = data_folder()
    try:
        (folder / "temporary").mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise ImproperlyConfigured(f"{folder} can't be used as the data folder: {error.strerror}.") from error
    return folder


def secret_key(folder: Path) -> str:
    """The key kept in the data folder, made by whichever process comes first."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.stat().st_size:
            path.write_text(secrets.token_urlsafe(50), encoding="ascii")
        return path.read_text(encoding="ascii")


def server_urls() -> tuple[str, str]:
    """The addresses of PostgreSQL and Redis; both are empty on the embedded deployment."""
    database, redis = os.environ.get("DATABASE_URL", ""), os.environ.get("REDIS_URL", "")
    if bool(database) != bool(redis):
        given, missing = ("DATABASE_URL", "REDIS_URL") if database else ("REDIS_URL", "DATABASE_URL")
        raise ImproperlyConfigured(
            f"{given} is set, but {missing} is not. Set both to run on PostgreSQL and Redis, "
            "or neither to run on SQLite."
        )
    if database and not database.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured("DATABASE_URL must look like postgresql://user:password@host:5432/termsite.")
    if redis and not redis.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0.")
    return database, redis


def public_url() -> SplitResult:
    """The address that users type, when it is not this machine's loopback. Its parts are empty otherwise."""
    given = os.environ.get("TERMSITE_URL", "")
    url = urlsplit(given)
    if given and (url.scheme not in ("http", "https") or not url.hostname or url.path not in ("", "/")):
        raise ImproperlyConfigured("TERMSITE_URL must look like https://terms.example.org, with no path.")
    return url
