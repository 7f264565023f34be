import os
from pathlib import Path

# The matrices are small, and BLAS threads spin while they wait: on a busy machine they made a refit five times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
# polars hands freed memory back to the system within half a second, and then has to fetch it anew for the next stage.
os.environ.setdefault("_RJEM_MALLOC_CONF", "narenas:1,oversize_threshold:0,dirty_decay_ms:5000")

_PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = _PACKAGE_DIR if (_PACKAGE_DIR / "templates").is_dir() else _PACKAGE_DIR.parent
