"""Receive a request's files into one temporary file.

Django opens one for each, and a few hundred of them exhaust what a process may have open.
"""

import io
import tempfile
from typing import Any

from django.conf import settings
from django.core.files.uploadedfile import UploadedFile
from django.core.files.uploadhandler import FileUploadHandler


class Spool:
    """A temporary file that lasts until each of its parts has been closed."""

    def __init__(self) -> None:
        self.file = tempfile.TemporaryFile(dir=settings.FILE_UPLOAD_TEMP_DIR)  # noqa: SIM115
        self.open_parts = 0


class Part(io.RawIOBase):
    """A stretch of a spool, which reads like a file of its own."""

    def __init__(self, spool: Spool, start: int, size: int) -> None:
        self.spool, self.start, self.size, self.position = spool, start, size, 0
        spool.open_parts += 1

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        origin = {io.SEEK_SET: 0, io.SEEK_CUR: self.position, io.SEEK_END: self.size}[whence]
        self.position = max(0, origin + offset)
        return self.position

    def readinto(self, buffer: Any) -> int:
        self.spool.file.seek(self.start + self.position)
        count = self.spool.file.readinto(memoryview(buffer)[: max(0, self.size - self.position)])
        self.position += count
        return count

    def close(self) -> None:
        if not self.closed:
            super().close()
            self.spool.open_parts -= 1
            if not self.spool.open_parts:
                self.spool.file.close()


class SpoolingUploadHandler(FileUploadHandler):
    spool: Spool | None = None

    def new_file(self, *args: Any, **kwargs: Any) -> None:
        super().new_file(*args, **kwargs)
        self.spool = self.spool or Spool()

    def receive_data_chunk(self, raw_data: bytes, start: int) -> None:
        assert self.spool
        self.spool.file.write(raw_data)

    def file_complete(self, file_size: int) -> UploadedFile:
        assert self.spool
        part = Part(self.spool, self.spool.file.tell() - file_size, file_size)
        return UploadedFile(part, self.file_name, self.content_type, file_size, self.charset)  # type: ignore[arg-type]
