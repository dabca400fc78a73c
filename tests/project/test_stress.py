import pytest
from random_orders import refusal


@pytest.mark.parametrize("seed", range(80))
def test_a_reasonable_order_gives_a_fair_puzzle(seed, tmp_path):
    assert refusal(seed, tmp_path) is None
