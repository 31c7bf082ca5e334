def test_broken_for_ages():
    assert 1 == 2
