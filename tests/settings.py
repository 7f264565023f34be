"""The product's settings, with a data folder that lasts for one run of the tests."""

import atexit
import os
import shutil
import tempfile

os.environ["TERMSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="termsite-tests-")
atexit.register(shutil.rmtree, os.environ["TERMSITE_DATA_DIR"], ignore_errors=True)
for variable in ("DATABASE_URL", "REDIS_URL", "TERMSITE_URL"):
    os.environ.pop(variable, None)

from termsite.settings import *  # noqa: E402, F403

CELERY_BROKER_URL = "memory://"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test client a scan of the static files.
