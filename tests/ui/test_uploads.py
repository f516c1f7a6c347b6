import asyncio
import importlib
import tempfile
from concurrent.futures import ThreadPoolExecutor

from starlette.requests import Request


def test_an_upload_is_never_spooled_to_disk(monkeypatch):
    importlib.import_module("gbviz.ui.widgets")
    monkeypatch.setattr(tempfile, "TemporaryFile", None)  # spooling would call it
    content = b"1,a\n" * 2**20
    body = (
        b'--x\r\nContent-Disposition: form-data; name="f"; filename="t.csv"\r\n\r\n%b\r\n--x--'
        % content
    )

    async def upload():
        async def receive():
            return {"type": "http.request", "body": body}

        scope = {"type": "http", "headers": [(b"content-type", b"multipart/form-data; boundary=x")]}
        return await (await Request(scope, receive).form())["f"].read()

    with ThreadPoolExecutor(1) as pool:  # the browser tests keep a loop running in this thread
        assert pool.submit(asyncio.run, upload()).result() == content
