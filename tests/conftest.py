"""Keeps the tests from spending time on anything but their subject."""

import gc
import os

# On tables this small, the libraries' extra threads only wait, and they burn a core doing so.
os.environ.setdefault("OMP_NUM_THREADS", "1")


def pytest_collection_finish():
    """What has been imported lives to the end, so no collection needs to look through it again."""
    gc.freeze()
    gc.set_threshold(20_000)
