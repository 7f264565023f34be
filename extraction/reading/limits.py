"""How much one file or archive may ask of the machine. docs/documents.md states these to users."""

from extraction.messages import InputError, Message

MEGABYTE = 1024 * 1024

FILE_BYTES = 256 * MEGABYTE
UNPACKED_BYTES = 4096 * MEGABYTE
ARCHIVE_MEMBERS = 100_000
ARCHIVE_NESTING = 3
PARSER_SECONDS = 120
PARSER_MEMORY_BYTES = 2048 * MEGABYTE

# Text deflates about four-fold and verbose XML thirty-fold. Only a small file may do much better than that.
COMPRESSION_RATIO = 200
ANY_RATIO_BYTES = 64 * MEGABYTE


def check_file_size(size: int) -> None:
    if size > FILE_BYTES:
        raise InputError(
            Message("The file is larger than %(limit)s MB. Split it into parts.", limit=FILE_BYTES // MEGABYTE)
        )
