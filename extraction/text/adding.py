"""A language's folder, made or retrained from treebanks."""

import json
import re
import shutil
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

from extraction.languages import DESCRIPTION_FILE, SHIPPED_FOLDER, Language, read_language
from extraction.messages import InputError, Message
from extraction.text.tnt.training import train
from extraction.text.tnt.treebank import Sentence, read_treebank

LEAST_WORDS = 1000
# A clitic or an abbreviation seen less often may be a slip.
LEAST_SIGHTINGS = 3
CONTENT_CLASSES = ("NOUN", "PROPN", "ADJ", "NUM", "X")


def add_language(code: str, name: str | None, treebanks: Sequence[Path], root: Path) -> Language:
    """Train the tagger of `root / code`. The language's other files are kept, or copied from the shipped ones."""
    if not re.fullmatch("[a-z]{2,3}", code):
        raise InputError(Message("“%(code)s” is not a language code, such as it or sv.", code=code))
    folder = root / code
    existing = next((place for place in (folder, SHIPPED_FOLDER / code) if (place / DESCRIPTION_FILE).exists()), None)
    if not (existing or name):
        raise InputError(Message("A new language needs a name: add --name."))
    tagset = read_language(existing).tagset if existing else "universal"
    sentences = [sentence for path in treebanks for sentence in read_treebank(path, tagset)]
    if (size := sum(map(len, sentences))) < LEAST_WORDS:
        raise InputError(
            Message("The treebank has %(size)s words; a tagger needs at least %(least)s.", size=size, least=LEAST_WORDS)
        )

    # Built aside, so that a failure leaves the language as it was.
    folder.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=folder) as scratch:
        draft = Path(scratch) / code
        draft.mkdir()
        if existing:
            for path in filter(Path.is_file, existing.iterdir()):
                shutil.copyfile(path, draft / path.name)
        else:
            (draft / DESCRIPTION_FILE).write_text(_describe(name or code, sentences), encoding="utf-8")
        train(sentences, read_language(draft)).save(draft)
        # The description comes last: it is what makes the folder a language.
        for path in sorted(draft.iterdir(), key=lambda path: path.name == DESCRIPTION_FILE):
            path.replace(folder / path.name)
    return read_language(folder)


def _describe(name: str, sentences: Sequence[Sentence]) -> str:
    """The tokeniser's settings, as far as the treebank's own tokens show them."""
    words = [word for sentence in sentences for word in sentence]
    glued = [(left, right) for left, right in pairwise(words) if left.written[-1:].strip()]
    nouns = [word.form for word in words if word.word_class == "NOUN"]
    settings = {
        "name": name,
        "capitalises_nouns": sum(noun[0].isupper() for noun in nouns) > len(nouns) / 2,
        "proclitics": _recurring(
            r"[^\W\d]+'", (left.written.lower() for left, _ in glued if left.word_class not in CONTENT_CLASSES)
        ),
        "enclitics": _recurring(
            r"['-][^\W\d]+", (right.written.lower() for _, right in glued if right.word_class not in CONTENT_CLASSES)
        ),
        "abbreviations": _recurring(r"[^\W\d]{2,}\.", (word.form for word in words)),
    }
    return "".join(f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in settings.items())


def _recurring(pattern: str, forms: Iterable[str]) -> list[str]:
    counts = Counter(form.strip().replace("’", "'") for form in forms)
    return sorted(form for form, count in counts.items() if count >= LEAST_SIGHTINGS and re.fullmatch(pattern, form))
