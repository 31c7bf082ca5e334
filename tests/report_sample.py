"""A small bookshop, model-written, with something in every state that the report shows."""

import json

_TOTAL = """
    total = 0
    for line in lines:
        if line.quantity > 0 and not line.cancelled:
            total += line.price * line.quantity
        else:
            log.warning("skipped %s", line.isbn)
    tax = round(total * rates.for_country(country), 2)
    return Money(total + tax, currency_of(country))
"""

RESULTS = """<testsuite>
<testcase classname="tests.test_shop" name="test_card"/>
<testcase classname="tests.test_shop" name="test_declined"><failure message="expected 2 books in the basket, found 0"/></testcase>
<testcase classname="tests.test_shop" name="test_title"/>
<testcase classname="tests.test_shop" name="test_typo"/>
<testcase classname="tests.test_shop" name="test_sent"/>
</testsuite>"""


def _task(title, story, day, *events, workflow="light"):
    rows = [
        {"event": event, "step": step, "at": f"{day}T{time}:00Z", **more}
        for time, event, step, more in (("09:00", "start", "plan", {}), *events)
    ]
    status = "closed" if rows[-1]["event"] == "close" else "open"
    fields = {"version": 1, "title": title, "workflow": workflow, "branch": story, "stories": [story]}
    return json.dumps(fields | {"status": status, "step": rows[-1].get("to", rows[-1]["step"]), "events": rows})


FILES = {
    "specs/checkout.yaml": """
        goal: Customers can buy a book in under a minute
        stories:
          - {id: pay, as: customer, want: pay by card, so_that: my order is placed at once}
          - {id: gift, as: customer, want: send an order as a gift, so_that: the price is not on the slip}
          - {id: receipt, as: customer, want: get a receipt by email, so_that: I can claim the expense}
          - {id: wallet, as: customer, want: pay with my phone, status: planned}
        scenarios:
          - {story: pay, id: card, given: a basket with two books, when: I pay with a valid card, then: [the order is placed, the basket is emptied]}
          - {story: pay, id: declined, given: a basket with two books, when: my card is declined, then: the basket keeps its books}
          - {story: receipt, id: sent, when: an order is placed, then: a receipt is sent within a minute}
          - {story: wallet, when: I confirm on my phone, then: the order is placed}
        """,
    "specs/finding.yaml": """
        goal: Readers find the book that they came for
        stories:
          - {id: search, as: reader, want: search by title or author}
          - {id: shelves, as: reader, want: browse the shelves by subject}
          - {id: carousel, want: see a carousel of offers, status: retired}
        scenarios:
          - {story: search, id: title, when: I type part of a title, then: that book comes first}
          - {story: search, id: typo, when: I misspell an author, then: their books are still found}
          - {story: shelves, id: sold-out, given: a book is sold out, then: sold-out books are listed last}
        """,
    "decisions/cards-in-database.yaml": """
        question: Where do we keep card numbers?
        recommendation: In the orders table
        status: deprecated
        superseded_by: cards-in-vault
        wrong_pattern: Asking for the card on every order
        """,
    "decisions/cards-in-vault.yaml": """
        question: How are stored cards protected?
        recommendation: Encrypted, in a vault of our own
        status: deprecated
        superseded_by: cards-at-provider
        wrong_pattern: Plain text
        """,
    "decisions/cards-at-provider.yaml": """
        question: Who holds customers' card details?
        recommendation: The payment provider. We keep only its token.
        stories: [pay]
        wrong_pattern:
          - {approach: Saving the card number ourselves, seemed_right: Repeat orders need one call less., why_wrong: One leaked backup exposes every customer.}
        detect: [{regex: save_card_number, bad: save_card_number(card)}]
        """,
    "decisions/accounts.yaml": """
        question: Must customers sign in to buy?
        recommendation: Require an account at checkout
        status: rejected
        wrong_pattern: A sign-up form before payment
        """,
    "rules/money.yaml": "text: Keep money in whole cents.\nwhy: Fractions round differently on the receipt.\n",
    "rules/no-real-mail.yaml": "text: Never send real email from a test.\nsteps: [test]\n",
    "rules/small.yaml": "kind: guideline\ntext: Plan one story at a time.\nsteps: [plan]\n",
    ".gov/lessons/open-it.yaml": """
        date: 2026-02-04
        mistake: Reported the receipt as working without opening it.
        text: Open a generated file before reporting success.
        repeats: [2026-02-11, 2026-02-20, 2026-03-09, 2026-04-02]
        """,
    ".gov/lessons/ask.yaml": "date: 2026-03-12\ntext: Ask before changing a price.\nsteps: [implement]\nrepeats: [2026-05-01]\n",
    ".gov/tasks/search/task.yaml": _task(
        "Add search",
        "search",
        "2026-02-03",
        ("09:12", "pass", "plan", {"gates": ["plan"], "to": "test"}),
        ("09:30", "block", "test", {"failed": ["red"]}),
        ("09:41", "pass", "test", {"gates": ["scenarios", "red"], "to": "implement"}),
        ("10:55", "pass", "implement", {"gates": ["code", "trace", "green"], "to": "review"}),
        ("11:10", "close", "review", {}),
    ),
    ".gov/tasks/pay/task.yaml": _task(
        "Take card payments",
        "pay",
        "2026-03-10",
        ("09:20", "pass", "plan", {"gates": ["plan"], "to": "test"}),
        ("09:50", "pass", "test", {"gates": ["scenarios", "red"], "to": "implement"}),
        ("11:00", "block", "implement", {"failed": ["green", "trace"]}),
        ("11:45", "close", "implement", {"failed": ["green"], "reason": "The provider's test service is down."}),
    ),
    ".gov/tasks/receipt/task.yaml": _task(
        "Send receipts",
        "receipt",
        "2026-04-01",
        ("15:10", "pass", "pull-request", {"to": "approval"}),
        workflow="full",
    ),
    "shop/web.py": "from flask import Flask\n\napp = Flask(__name__)\n",
    "shop/checkout/pay.py": f"from shop.web import app\n\n# @story pay\n@app.post('/orders')\ndef pay(basket, card):\n    save_card_number(card)\n    return total(basket, card.country)\n\ndef total(lines, country):{_TOTAL}",
    "shop/checkout/receipt.py": "# @story receipt\ndef send_receipt(order):\n    return layout(order), address(order)\n\ndef layout(order): pass\n\ndef address(order): pass\n",
    "shop/catalogue/search.py": "from shop.web import app\n\n# @story search\nclass Search:\n    def by_title(self): pass\n    def by_author(self): pass\n\n# @story shelves\n@app.get('/shelves')\ndef shelves():\n    return subjects()\n\ndef subjects(): pass\n",
    "shop/loyalty/points.py": f"from shop.web import app\n\n@app.post('/points')\ndef award_points(order): pass\n\ndef order_value(lines, country):{_TOTAL}",
    "tests/test_shop.py": "".join(
        f"# @scenario {id}\ndef test_{id.partition('/')[2]}(): assert shop.works()\n\n"
        for id in ("pay/card", "pay/declined", "search/title", "search/typo", "receipt/sent")
    ),
}


def bookshop(repo):
    """Adopted with some old code, and then built on. The results of its tests are in ../results.xml."""
    repo.commit({"legacy/stock.py": "def count_stock(): pass\n\ndef reorder(): pass\n\ndef stocktake(): pass\n"})
    assert repo.gov("init").code == 0
    repo.commit(FILES).git("branch", "receipt")
    return repo.write({"../results.xml": RESULTS})
