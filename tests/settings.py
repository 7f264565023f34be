"""The product's settings, with a data folder that lasts for one run of the tests.

The database is a throwaway PostgreSQL where one can be started, unless TERMSITE_TEST_DATABASE is "sqlite".
"""

import atexit
import os
import shutil
import tempfile

from tests.support.programs import find

os.environ.pop("TERMSITE_URL", None)
os.environ["TERMSITE_EMBEDDINGS"] = "off"
os.environ["TERMSITE_DATA_DIR"] = tempfile.mkdtemp(prefix="termsite-tests-")
atexit.register(shutil.rmtree, os.environ["TERMSITE_DATA_DIR"], ignore_errors=True)
for variable in ("DATABASE_URL", "REDIS_URL"):
    os.environ.pop(variable, None)

from termsite.settings import *  # noqa: E402, F403

if find("postgres") and os.environ.get("TERMSITE_TEST_DATABASE") != "sqlite":
    # The port is filled in when the server has been started.
    DATABASES = {
        "default": {"ENGINE": "django.db.backends.postgresql", "HOST": "127.0.0.1", "USER": "termsite", "NAME": "tests"}
    }

CELERY_BROKER_URL = "memory://localhost"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares each test client a scan of the static files.
