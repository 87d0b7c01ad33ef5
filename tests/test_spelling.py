import pytest

from losswatch.spelling import did_you_mean


@pytest.mark.parametrize(
    ("name", "meant"),
    [("crahs", "crash"), ("CRASH", "crash"), ("loss", "loss_shift_at_restart"), ("crash", None), ("zzz", None)],
)
def test_the_nearest_name_is_offered(name, meant):
    assert did_you_mean(name, ["crash", "loss_shift_at_restart"]) == (f" Did you mean {meant}?" if meant else "")
