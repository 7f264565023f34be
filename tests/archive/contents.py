import io
import json
import zipfile

from review.archive.tables import TABLES, source_member


def contents(data):
    """An archive's tables, with each id replaced by its row's place, and each document with its file."""
    places, found = {}, {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        for table in TABLES:
            rows = found[table.name] = [json.loads(line) for line in archive.read(table.member).splitlines()]
            places[table.name] = {row["id"]: place for place, row in enumerate(rows)}
            for row in rows:
                member = source_member(row.pop("id"))
                row |= {name: places[linked].get(row[name]) for name, linked in table.links.items()}
                if table.name == "documents" and member in archive.namelist():
                    # Its reason comes back when the file has been read again.
                    row |= {"file": archive.read(member), "reason": None}
    return found
