"""Every language's catalogues hold all the source's messages, and are compiled."""

import os
import re
import shutil
import subprocess
import sys
from gettext import GNUTranslations
from pathlib import Path

import pytest
from babel.messages.pofile import read_po
from django.conf import settings

from tests.support.programs import require
from tests.support.site import ROOT

DOMAINS = ["django", "djangojs"]
LANGUAGES = [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
FIELD_OR_TAG = re.compile(r"%\(\w+\)\w|%.?|</?\w+>")

pytestmark = [pytest.mark.parametrize("language", LANGUAGES), pytest.mark.parametrize("domain", DOMAINS)]


def catalogue_path(root, language, domain):
    return root / "review" / "locale" / language / "LC_MESSAGES" / f"{domain}.po"


def messages_in(path):
    with path.open("rb") as file:
        return [message for message in read_po(file) if message.id]


def forms(text):
    return [text] if isinstance(text, str) else list(text)


def test_the_catalogue_holds_just_the_messages_of_the_source(language, domain, tmp_path):
    for folder in ("extraction", "review", "static", "templates", "termsite"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("__pycache__", "LC_MESSAGES"))
    shutil.copy(ROOT / "manage.py", tmp_path)
    path = os.pathsep.join([str(Path(require("xgettext")).parent), os.environ["PATH"]])
    environment = os.environ | {"PATH": path, "DJANGO_SETTINGS_MODULE": "termsite.settings"}
    command = [sys.executable, "manage.py", "makemessages", "--locale", language, "--domain", domain]

    subprocess.run(command, cwd=tmp_path, env=environment, check=True)

    found, kept = (messages_in(catalogue_path(root, language, domain)) for root in (tmp_path, ROOT))
    assert {(each.context, each.id) for each in kept} == {(each.context, each.id) for each in found}


def test_every_message_is_translated_with_the_same_fields(language, domain):
    for message in messages_in(catalogue_path(ROOT, language, domain)):
        fields = sorted(FIELD_OR_TAG.findall(forms(message.id)[-1]))
        assert not message.fuzzy, message.id
        for translation in forms(message.string):
            assert translation, message.id
            assert sorted(FIELD_OR_TAG.findall(translation)) == fields, message.id


def test_the_compiled_catalogue_is_up_to_date(language, domain):
    path = catalogue_path(ROOT, language, domain)
    with path.with_suffix(".mo").open("rb") as file:
        compiled = GNUTranslations(file)

    for message in messages_in(path):
        # A compiled catalogue puts a message's context before it, with this separator.
        key = (f"{message.context}\x04" if message.context else "") + forms(message.id)[0]
        if message.pluralizable:
            assert {compiled.ngettext(key, "", count) for count in range(200)} == set(message.string)
        else:
            assert compiled.gettext(key) == message.string
