from queue import Empty

import pytest
from kombu import Connection

from termsite.folder_broker import Transport


def test_a_message_that_is_being_written_is_not_there_yet(tmp_path):
    folders = dict.fromkeys(["data_folder_in", "data_folder_out", "control_folder"], str(tmp_path))
    channel = Connection(transport=Transport, transport_options=folders).channel()

    class WrittenWhileAWorkerLooks:
        def __json__(self):
            with pytest.raises(Empty):
                channel._get("slow")
            return "wake up"

    channel._put("slow", {"body": WrittenWhileAWorkerLooks()})
    assert channel._get("slow") == {"body": "wake up"}


def test_the_embedded_site_uses_that_broker(site):
    code = "from termsite.celery import app; print(type(app.connection_for_write().transport).__module__)"
    assert site.shell(code).strip() == Transport.__module__
