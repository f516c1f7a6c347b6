from tests.helpers import words
from tests.session.tab import Tab


def test_deleting_a_row_never_sets_held_out_loss_against_training_loss():
    tab = Tab(page="explore")
    tab.do("shape", value="Moons")
    tab.do("make", 30, "size")
    tab.do("view", "compare")
    tab.do("pin")
    assert tab.scene["figures"][0]["alt"].startswith("Held-out rows")
    tab.do("delete_row", row=tab.row_id(1))
    assert tab.sheet.n_rows == 29
    assert tab.scene["figures"][0]["alt"].startswith("Training rows")
    assert "both runs are judged on training rows" in words(tab.scene["notes"])
    assert "best" not in words(tab.scene["figures"][0]["caption"])
