"""Storing many new rows at once."""

from collections.abc import Iterable
from itertools import chain
from typing import Any, TypeVar

from django.db import connection, transaction
from django.db.models import Field, JSONField, Model

Record = TypeVar("Record", bound=Model)

# SQLite takes 32,766.
_VALUES_A_STATEMENT = 30_000
_PLAIN = frozenset([str, int, float, bool, type(None)])


def insert(records: Iterable[Record]) -> list[Record]:
    """As `bulk_create`, which spends most of its time preparing texts and numbers that need no preparing."""
    records = list(records)
    if not records:
        return records
    meta, quote = records[0]._meta, connection.ops.quote_name
    fields = [field for field in meta.concrete_fields if not field.primary_key]
    rows = list(zip(*(_column(field, records) for field in fields), strict=True))
    into = f"INSERT INTO {quote(meta.db_table)} ({', '.join(quote(str(field.column)) for field in fields)})"
    placeholders = f"({', '.join(['%s'] * len(fields))})"
    step = _VALUES_A_STATEMENT // len(fields)
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for start in range(0, len(rows), step):
            batch = rows[start : start + step]
            cursor.execute(f"{into} VALUES {', '.join([placeholders] * len(batch))} RETURNING id", [*chain(*batch)])
            # Ids rise with the rows, but neither database promises to return them in order.
            for record, (pk,) in zip(records[start : start + step], sorted(cursor.fetchall()), strict=True):
                record.pk, record._state.adding, record._state.db = pk, False, connection.alias
    return records


def _column(field: Field, records: list[Record]) -> list[Any]:
    if field.is_relation:
        for record in records:
            # What it points at may have got its id only since.
            if related := record._state.fields_cache.get(field.name):
                vars(record)[field.attname] = related.pk
    values = [vars(record)[field.attname] for record in records]
    if _PLAIN.issuperset(map(type, values)) and not isinstance(field, JSONField):
        return values
    distinct = {id(value): value for value in values}
    prepared = {key: field.get_db_prep_save(value, connection) for key, value in distinct.items()}
    return [prepared[id(value)] for value in values]
