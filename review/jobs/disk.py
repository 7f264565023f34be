"""Tell a full disk from other errors."""

import errno
import shutil

from django.conf import settings
from django.db import OperationalError

from extraction.messages import Message

DISK_FULL = Message("The disk that holds Termsite’s data is full. Free some space on it, then try again.")
LOW_SPACE_BYTES = 32 * 2**20
POSTGRESQL_DISK_FULL = "53100"


def is_space_low() -> bool:
    return shutil.disk_usage(settings.DATA_DIR).free < LOW_SPACE_BYTES


def is_disk_full(error: BaseException) -> bool:
    """Array libraries and SQLite report a failed write without its number, so the disk is asked too."""
    return (
        getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        or getattr(error.__cause__, "pgcode", None) == POSTGRESQL_DISK_FULL
        or (isinstance(error, OSError | OperationalError) and is_space_low())
    )
