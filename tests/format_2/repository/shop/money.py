def round_to_cents(amount):
    """Round an amount of money to whole cents."""
    return round(amount, 2)


# @story prices
def price(amount):
    return round_to_cents(amount)
