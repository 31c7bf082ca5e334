from shop.money import round_to_cents


# @story totals
def total(prices):
    return round_to_cents(sum(prices))
