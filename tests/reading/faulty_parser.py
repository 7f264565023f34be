"""A parser that goes wrong in the way that the file's content names."""

import os
import time

from extraction.reading.document import Document


def read(file, language):
    if file.data == b"crash":
        os._exit(1)
    if file.data == b"raise":
        raise IndexError
    if file.data == b"hang":
        time.sleep(600)
    hoard = []
    while file.data == b"swell" and len(hoard) < 100:
        hoard.append(b"x" * 10_000_000)
        time.sleep(0.01)
    print("noise", flush=True)
    return Document(file.name, f"process {os.getpid()}")
