"""An archive comes from outside, so each value is checked against what the application itself would have stored."""

import re
import zipfile
from collections.abc import Iterator
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, BaseModel, Field, FiniteFloat, TypeAdapter, ValidationError
from pydantic_core import to_jsonable_python
from typing_extensions import TypedDict

from extraction.learning.classifiers.table import CLASSIFIERS
from extraction.messages import InputError, Message
from extraction.reading.limits import MEGABYTE
from extraction.reading.zips import open_member, read_member, reporting_damage
from review.archive import tables
from review.archive.tables import FORMAT, MANIFEST, VERSION, Table
from review.desk.history import CORRECTIONS
from review.exchange.entry import IDENTIFIER, Entry
from review.exchange.layout import Layout

LONGEST_ROW = 64 * MEGABYTE
ESCAPED_NUL = re.compile(rb"(?<!\\)(?:\\\\)*\\u0000")
# A wide field, as in %(name)999999999s, would take memory whenever the message is shown.
WIDE_FIELD = re.compile(r"\)[-+#0 .\d]*\d{3}|%[^(%]")


class Header(BaseModel):
    format: Annotated[str, Field(pattern=f"^{FORMAT}$")]
    version: int


class Manifest(Header):
    rows: dict[str, Annotated[int, Field(ge=0)]]
    files: int
    reference: str


class StoredMessage(TypedDict):
    template: str
    values: dict[str, str | int | FiniteFloat]


def _showable(stored: StoredMessage) -> StoredMessage:
    if WIDE_FIELD.search(stored["template"].replace("%%", "")):
        raise ValueError("not a message")
    try:
        Message.from_json(dict(stored)).render()
    except (KeyError, TypeError, OverflowError) as error:
        raise ValueError("not a message") from error
    return stored


ShowableMessage = Annotated[StoredMessage, AfterValidator(_showable)]


class Shape(TypedDict):
    text: str
    renamed: bool
    grouped: bool
    forms: list[str]


class Correction(TypedDict):
    kind: Literal[tuple(CORRECTIONS)]  # type: ignore[valid-type]
    before: Shape
    after: Shape
    other: str


class ImportResult(TypedDict):
    counts: dict[str, int]
    remarks: list[ShowableMessage]


def _plain(dataclass: type) -> Any:
    """A dataclass that is stored as JSON."""
    return Annotated[dataclass, AfterValidator(to_jsonable_python)]


Classifier: Any = Literal[("", *CLASSIFIERS)]
Share = Annotated[float, Field(ge=0, le=1)]
Chance = Annotated[float, Field(gt=0, le=1)]
TYPES_BY_KIND: dict[str, Any] = {
    "BooleanField": bool,
    "DateTimeField": AwareDatetime,
    "FloatField": FiniteFloat,
    "PositiveSmallIntegerField": Annotated[int, Field(ge=0, lt=2**15)],
    "PositiveIntegerField": Annotated[int, Field(ge=0, lt=2**31)],
    "PositiveBigIntegerField": Annotated[int, Field(ge=0, lt=2**63)],
    "UUIDField": UUID,
}
TYPES_BY_COLUMN: dict[str, Any] = {
    "settings.classifier": Classifier,
    "settings.overlap_share": Share,
    "promotions.previous_classifier": Classifier,
    "documents.reason": ShowableMessage,
    "rankings.ranker": ShowableMessage,
    "terms.drawn": Chance,
    "decisions.drawn": Chance,
    "decisions.correction": Correction,
    "imports.layout": _plain(Layout),
    "imports.listed": list[str],
    "imports.result": ImportResult,
    "concepts.identifier": Annotated[str, Field(pattern=f"^{IDENTIFIER.pattern}$")],
    "revisions.before": _plain(Entry),
}


def damaged(detail: str) -> InputError:
    return InputError(Message("The archive is damaged (%(detail)s), so nothing was restored.", detail=detail))


def read_manifest(archive: zipfile.ZipFile) -> Manifest:
    stated = read_member(archive, MANIFEST) if MANIFEST in archive.NameToInfo else b""
    try:
        version = Header.model_validate_json(stated).version
    except ValidationError as error:
        raise InputError(
            Message("This is not a project's archive. To read documents from a ZIP, upload it to a project.")
        ) from error
    if version > VERSION:
        raise InputError(Message("A newer version of Termsite made this archive. Upgrade this one, then restore it."))
    try:
        manifest = Manifest.model_validate_json(stated)
    except ValidationError as error:
        raise damaged(MANIFEST) from error
    if manifest.files + 1 != sum(not member.is_dir() for member in archive.filelist) or ESCAPED_NUL.search(stated):
        raise damaged(MANIFEST)
    if sum(manifest.rows.values()) > tables.MOST_ROWS:
        raise InputError(Message("The archive has more than %(limit)s records.", limit=tables.MOST_ROWS))
    return manifest


def checked_rows(archive: zipfile.ZipFile, table: Table, count: int) -> Iterator[dict[str, Any]]:
    """Exactly `count` rows."""
    types = {name: _type_of(table, table.model._meta.get_field(name)) for name in table.columns}
    adapter: TypeAdapter[Any] = TypeAdapter(TypedDict("Row", types))  # type: ignore[operator]
    number = 0
    with reporting_damage(), open_member(archive, table.member) as member:
        for number, line in enumerate(iter(lambda: member.readline(LONGEST_ROW), b""), start=1):
            try:
                row = adapter.validate_json(line)
            except ValidationError as error:
                raise damaged(f"{table.member}:{number}") from error
            if number > count or (b"\\u0000" in line and ESCAPED_NUL.search(line)):
                raise damaged(f"{table.member}:{number}")
            yield row
    if number != count:
        raise damaged(table.member)


def _type_of(table: Table, column: Any) -> Any:
    if column.primary_key or column.is_relation:
        kind: Any = int
    elif column.choices:
        kind = Literal[(*(value for value, _ in column.choices), *([""] if column.blank else []))]
    else:
        text = Annotated[str, Field(max_length=column.max_length)]
        kind = TYPES_BY_COLUMN.get(f"{table.name}.{column.name}") or TYPES_BY_KIND.get(column.get_internal_type(), text)
    return kind | None if column.null else kind
