text: A change of the tax needs a migration.
paths: [src/tax.py]
requires_change: [migrations/]
