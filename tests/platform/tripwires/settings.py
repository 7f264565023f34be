from termsite.settings import *  # noqa: F403
from termsite.settings import INSTALLED_APPS

INSTALLED_APPS = [*INSTALLED_APPS, "tests.platform.tripwires"]
