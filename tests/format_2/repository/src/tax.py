RATE = 0.2

def add_tax(amount):
    return amount * (1 + RATE)
