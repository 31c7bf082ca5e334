def pay():
    return 1


COMMANDS = {
    "pay": pay,
    "refund": lambda: 0,
}
