import os
from pathlib import Path

# The matrices are small, and BLAS threads spin while they wait: on a busy machine they made a refit five times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

_PACKAGE_DIR = Path(__file__).resolve().parent
# A wheel carries templates/ and static/ inside the package; a checkout has them beside it.
ASSETS_DIR = _PACKAGE_DIR if (_PACKAGE_DIR / "templates").is_dir() else _PACKAGE_DIR.parent
