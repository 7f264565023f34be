"""A language is a folder of data: one of those beside this file, or one that the user added to the data folder."""

import tomllib
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from extraction.data_folder import data_folder
from extraction.languages.tagsets import TAGSETS
from extraction.messages import InputError, Message

SHIPPED_FOLDER = Path(__file__).parent
DESCRIPTION_FILE = "language.toml"


@dataclass(frozen=True)
class Language:
    code: str
    name: str
    folder: Path
    tagset: str = "universal"
    proclitics: tuple[str, ...] = ()
    enclitics: tuple[str, ...] = ()
    unsplit: tuple[str, ...] = ()
    abbreviations: tuple[str, ...] = ()
    hidden_nouns: tuple[str, ...] = ()  # Nouns spelled like far commoner words, which the tagger takes them for.
    capitalises_nouns: bool = False
    joins_compounds: bool = False

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return tuple(TAGSETS[self.tagset])

    @cached_property
    def word_classes(self) -> tuple[str, ...]:
        """The universal part of speech of each tag."""
        return tuple(TAGSETS[self.tagset].values())

    @property
    def capitalised_classes(self) -> list[str]:
        return ["PROPN", "NOUN"] if self.capitalises_nouns else ["PROPN"]


def added_languages_folder() -> Path:
    return data_folder() / "languages"


def available_languages() -> dict[str, str]:
    """English names by code."""
    return {code: _read_language(folder).name for code, folder in _language_folders().items()}


def load_language(code: str) -> Language:
    folders = _language_folders()
    if code not in folders:
        raise InputError(
            Message(
                "There is no language with the code “%(code)s”. Choose one of %(codes)s, "
                "or add it with “termsite add-language”.",
                code=code,
                codes=", ".join(folders),
            )
        )
    return _read_language(folders[code])


def _language_folders() -> dict[str, Path]:
    # A language added while the server runs appears without a restart.
    return _shipped_folders() | _folders_in(added_languages_folder())


@cache
def _shipped_folders() -> dict[str, Path]:
    return _folders_in(SHIPPED_FOLDER)


def _folders_in(root: Path) -> dict[str, Path]:
    return {path.parent.name: path.parent for path in sorted(root.glob(f"*/{DESCRIPTION_FILE}"))}


def read_language(folder: Path) -> Language:
    path = folder / DESCRIPTION_FILE
    try:
        description = tomllib.loads(path.read_text(encoding="utf-8-sig"))
        fields: dict[str, Any] = {
            key: tuple(filter(None, value)) if isinstance(value, list) else value for key, value in description.items()
        }
        return Language(code=folder.name, folder=folder, **fields)
    except (ValueError, TypeError) as error:
        raise mistake_in(path, error) from error


def mistake_in(path: Path, error: Exception) -> InputError:
    return InputError(Message("%(path)s has a mistake: %(error)s", path=str(path), error=str(error)))


_read_language = cache(read_language)
