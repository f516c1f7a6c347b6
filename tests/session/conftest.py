import pytest

from tests.session.tab import Tab


@pytest.fixture
def tab(caplog):
    """No test may meet a fault that the session only logs."""
    yield Tab()
    assert not caplog.get_records("call")
