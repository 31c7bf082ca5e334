from shop.money import price


def test_price():
    assert price(1.234) == 1.23

import pytest


# @scenario totals/sums
@pytest.mark.parametrize("prices, expected", [([1, 2], 3), ([0.111, 0.111], 0.22)])
def test_sums(prices, expected):
    from shop.basket import total

    assert total(prices) == expected
