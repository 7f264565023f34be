"""ZIP archives read within limits. Members are read into memory and never written under their own names."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from typing import IO

from extraction.messages import InputError, Message
from extraction.reading import limits

ENCRYPTED_FLAG = 0x1
UTF8_FLAG = 0x800
# Python can't bound what the other methods unpack at a time.
BOUNDED_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
DAMAGED = Message("The file is damaged or incomplete. Save or download it again.")
ENCRYPTED = Message("The file is encrypted. Save a copy without a password.")


@dataclass
class Allowance:
    """What an archive and those inside it may hold, and have used up."""

    most_members: int = field(default_factory=lambda: limits.ARCHIVE_MEMBERS)
    most_bytes: int = field(default_factory=lambda: limits.UNPACKED_BYTES)
    members: int = 0
    unpacked_bytes: int = 0

    def spend(self, members: list[zipfile.ZipInfo], packed_bytes: int) -> None:
        unpacked_bytes = sum(member.file_size for member in members)
        self.members += len(members)
        self.unpacked_bytes += unpacked_bytes
        if self.members > self.most_members:
            raise InputError(
                Message("The archive has more than %(limit)s files. Split it into parts.", limit=self.most_members)
            )
        if self.unpacked_bytes > self.most_bytes:
            raise InputError(
                Message(
                    "The archive unpacks to more than %(limit)s MB. Split it into parts.",
                    limit=self.most_bytes // limits.MEGABYTE,
                )
            )
        if self.unpacked_bytes > limits.ANY_RATIO_BYTES and unpacked_bytes > limits.COMPRESSION_RATIO * packed_bytes:
            raise InputError(
                Message(
                    "The archive unpacks to more than %(limit)s times its size, which documents don't do.",
                    limit=limits.COMPRESSION_RATIO,
                )
            )


@contextmanager
def reporting_damage() -> Iterator[None]:
    """Turn zipfile's many ways of failing on a damaged archive into one refusal."""
    try:
        yield
    except InputError:
        raise
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, NotImplementedError, OSError, ValueError) as error:
        raise InputError(DAMAGED) from error


def open_zip(file: IO[bytes], allowance: Allowance | None = None) -> zipfile.ZipFile:
    """Open an archive, refusing it by its declared sizes, past which zipfile never reads."""
    with reporting_damage():
        packed_bytes = file.seek(0, 2)
        archive = zipfile.ZipFile(file)
    (allowance or Allowance()).spend(archive.infolist(), packed_bytes)
    return archive


def name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & UTF8_FLAG:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> IO[bytes]:
    with reporting_damage():
        member = archive.getinfo(member) if isinstance(member, str) else member
        if member.flag_bits & ENCRYPTED_FLAG:
            raise InputError(ENCRYPTED)
        if member.compress_type not in BOUNDED_METHODS:
            raise InputError(Message("The file is packed by an unusual method. Pack it again as an ordinary ZIP."))
        return archive.open(member)


def read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo | str) -> bytes:
    with reporting_damage():
        member = archive.getinfo(member) if isinstance(member, str) else member
        limits.check_file_size(member.file_size)
        with open_member(archive, member) as stream:
            return stream.read(member.file_size + 1)
