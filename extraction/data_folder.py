import os
from pathlib import Path

from platformdirs import user_data_path


def data_folder() -> Path:
    """Where this installation keeps what the user made. It may not exist yet."""
    return (
        Path(os.environ.get("TERMSITE_DATA_DIR") or user_data_path("termsite", appauthor=False)).expanduser().resolve()
    )
