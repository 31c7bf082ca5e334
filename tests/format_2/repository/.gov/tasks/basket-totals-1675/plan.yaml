actions:
  - {do: add up a basket, story: totals}
symbols:
  - {need: round to cents, use: consume, symbol: "shop/money.py:round_to_cents"}
