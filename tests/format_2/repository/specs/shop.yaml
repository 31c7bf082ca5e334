goal: Customers pay the right amount
stories:
  - {id: prices, want: see prices}
  - {id: totals, want: see the total of a basket, status: active}
scenarios:
  - {story: totals, id: sums, then: the prices are added up}
