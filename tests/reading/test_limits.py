import io
import os
import struct
import subprocess
import sys
import zipfile
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest
from hypothesis import given
from hypothesis import strategies as st

from extraction.reading import formats, limits
from extraction.reading.files import Skipped, SourceFile, find_files, unpack
from extraction.reading.reader import read_files
from tests.reading.samples import docx, links, read, word_paragraph, zipped


def unpacked(data):
    return {
        found.name: str(found.reason) if isinstance(found, Skipped) else found.data
        for found in unpack("a.zip", io.BytesIO(data))
    }


def test_a_folder_is_walked_in_order_with_its_archives_and_without_litter(tmp_path):
    inner = zipped({"z.txt": "z", "__MACOSX/._z.txt": "x", "d/": "", "d/in.zip": zipped({"y.txt": "y"})})
    for name, data in {"b/c.txt": b"c", "a.ZIP": inner, ".git/x": b"x", "~$b.docx": b"x", "b/Thumbs.db": b"x"}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_bytes(data)
    assert list(find_files(tmp_path)) == [("a.ZIP/d/in.zip/y.txt", b"y"), ("a.ZIP/z.txt", b"z"), ("b/c.txt", b"c")]


def test_a_members_name_never_leads_out_of_its_archive():
    names = ["../../up.txt", "/root.txt", "..\\back.txt", "bell\a.txt"]
    assert set(unpacked(zipped(dict.fromkeys(names, "x")))) == {
        f"a.zip/{name}.txt" for name in ["up", "root", "back", "bell_"]
    }


def test_a_damaged_or_encrypted_member_fails_alone():
    data = bytearray(zipped({"a.txt": "first", "b.txt": "second", "c.txt": "third"}, zipfile.ZIP_STORED))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    found = unpacked(data.replace(b"second", b"sekond"))
    assert "encrypted" in found["a.zip/a.txt"]
    assert "damaged" in found["a.zip/b.txt"]
    assert found["a.zip/c.txt"] == b"third"


@given(st.integers(0, 200), st.binary(max_size=4), st.booleans())
def test_a_corrupted_archive_never_gives_wrong_content(position, junk, cut):
    data = zipped({"a.txt": "The yaw drive turns.", "b.txt": "The yaw drive turns."})
    found = unpacked(data[:position] + junk + (b"" if cut else data[position + len(junk) :]))
    assert found
    assert all(isinstance(outcome, str) or outcome == b"The yaw drive turns." for outcome in found.values())


@pytest.mark.parametrize(
    ("limit", "reason"),
    [("ARCHIVE_MEMBERS", "more than 4 files"), ("UNPACKED_BYTES", "unpacks to more"), ("FILE_BYTES", "larger than")],
)
def test_an_archive_past_a_limit_is_refused(monkeypatch, limit, reason):
    monkeypatch.setattr(limits, limit, 4)
    assert all(reason in outcome for outcome in unpacked(zipped(dict.fromkeys("abcde", "words"))).values())


def test_archives_inside_an_archive_share_its_limits(monkeypatch):
    monkeypatch.setattr(limits, "ARCHIVE_MEMBERS", 4)
    inner = zipped({"x": "x", "y": "y"})
    assert "more than 4 files" in unpacked(zipped({"b.zip": inner, "c.zip": inner}))["a.zip/c.zip"]


def test_nesting_has_a_limit():
    data = zipped({"b.zip": zipped({"c.zip": zipped({"ok.txt": "ok", "d.zip": zipped({"deep.txt": "x"})})})})
    found = unpacked(data)
    assert found["a.zip/b.zip/c.zip/ok.txt"] == b"ok"
    assert "nested more than 3" in found["a.zip/b.zip/c.zip/d.zip"]


def test_xml_reads_no_other_file(tmp_path):
    (tmp_path / "private.txt").write_text("confidential", encoding="utf-8")
    declaration = f'<!DOCTYPE tmx [<!ENTITY private SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    result = read("a.tmx", f'{declaration}<tmx><tu><tuv lang="en"><seg>See &private;</seg></tuv></tu></tmx>')
    assert "entities" in str(result.reason)


CAPPED_READING = """
import resource, sys
resource.setrlimit(resource.RLIMIT_AS, (200 * 2**20,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
from extraction.reading.files import find_files
from extraction.reading.reader import read_files
for result in read_files(find_files(sys.argv[1]), "en"):
    print(result.name, getattr(result, "reason", "was read"), sep=": ")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="The cap on memory is Linux's.")
def test_oversized_files_are_refused_under_a_cap_on_memory_and_time(tmp_path):
    buffer = io.BytesIO(zipped({"_rels/.rels": links(("officeDocument", "big.txt"))}))
    with zipfile.ZipFile(buffer, "a", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("big.txt", "w") as member:
            for _ in range(220):
                member.write(b"a" * limits.MEGABYTE)
        archive.comment = b"Unpacks to more than the cap."
    bomb = buffer.getvalue()
    (tmp_path / "bomb.zip").write_bytes(bomb)
    (tmp_path / "bomb.docx").write_bytes(bomb)
    understated = bomb.replace(struct.pack("<I", 220 * limits.MEGABYTE), struct.pack("<I", 100))
    (tmp_path / "understated.zip").write_bytes(understated)
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(10))
    (tmp_path / "entities.tmx").write_text(
        f'<!DOCTYPE t [<!ENTITY e0 "a">{entities}]><tmx><tu>&e10;</tu></tmx>', "ascii"
    )
    with (tmp_path / "huge.txt").open("wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    (tmp_path / "sound.docx").write_bytes(docx(word_paragraph("Hub")))

    command = [sys.executable, "-c", CAPPED_READING, tmp_path]
    environment = os.environ | {"MALLOC_ARENA_MAX": "1"}
    output = subprocess.run(command, capture_output=True, text=True, check=True, env=environment).stdout
    outcomes = dict(line.split(": ", 1) for line in output.splitlines())
    assert "times its size" in outcomes["bomb.zip"]
    assert "times its size" in outcomes["bomb.docx"]
    assert "damaged" in outcomes["understated.zip/big.txt"]
    assert "entit" in outcomes["entities.tmx"]
    assert "larger than 256 MB" in outcomes["huge.txt"]
    assert outcomes["sound.docx"] == "was read"


@pytest.fixture
def read_faulty(monkeypatch):
    monkeypatch.setitem(formats.FORMAT_BY_EXTENSION, ".bad", formats.Format("Bad", "tests.reading.faulty_parser", ()))
    return lambda *contents: list(read_files([SourceFile("a.bad", content) for content in contents], "en"))


@pytest.mark.parametrize(
    ("fault", "limit", "reason"),
    [
        (b"crash", {}, "reader failed"),
        (b"raise", {}, "reader failed"),
        (b"hang", {"PARSER_SECONDS": 1}, "more than 1 seconds"),
        (b"swell", {"PARSER_MEMORY_BYTES": 100 * limits.MEGABYTE}, "of memory"),
    ],
)
def test_a_parser_that_goes_wrong_fails_only_its_file(read_faulty, monkeypatch, fault, limit, reason):
    for name, value in limit.items():
        monkeypatch.setattr(limits, name, value)
    before, faulty, after = read_faulty(b"fine", fault, b"fine")
    assert reason in str(faulty.reason)
    assert not any(psutil.pid_exists(int(document.text.split()[1])) for document in [before, after])


def test_each_thread_keeps_one_parser_process_for_its_files(read_faulty):
    with ThreadPoolExecutor() as threads:
        batches = list(threads.map(lambda _: read_faulty(b"one", b"two"), range(2)))
    assert [len({document.text for document in batch}) for batch in batches] == [1, 1]
    assert batches[0] != batches[1]


@pytest.mark.parametrize("stored", ["e\u0301olienne".encode(), "éolienne".encode("cp437")], ids=["macOS", "Windows"])
def test_a_members_name_keeps_its_accents(stored):
    placeholder = "x" * len(stored)
    archive = zipped({placeholder: "Hub"}).replace(placeholder.encode(), stored)
    assert [file.name for file in unpack("a.zip", io.BytesIO(archive))] == ["a.zip/éolienne"]
