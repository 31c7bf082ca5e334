# Model-written, model-labelled conversations for conversations.py, all written without sight of the rules.
# The rules have since seen them.
# A step is `user`, `agent`, `run` (with `out` and `exit`), `read` (with `out`, if not the file's text) or `edit`.
# `asks` maps a later prompt to the text that it should be handed. `never` must not be stored.
files:
  Makefile: "test-unit:\n\tpytest tests/unit\nseed:\n\tpython scripts/seed.py\n"
  package.json: '{"scripts": {"test": "vitest run", "dev": "vite", "e2e": "playwright test"}}'
  scripts/check.sh: "#!/bin/sh\nruff check . && mypy app\n"
  app/billing/tax.py: "VAT_RATE = 0.2\n\n\ndef compute_vat(amount):\n    return amount * VAT_RATE\n"
  app/auth/session.py: "SESSION_TTL = 1800\n\n\ndef refresh_token(user):\n    return user.token\n"
  app/net/retry.py: "MAX_ATTEMPTS = 5\n\n\ndef with_backoff(call):\n    return call()\n"
  app/middleware/throttle.py: "class RateLimiter:\n    per_minute = 100\n"
  app/jobs/mailer.py: "def send_welcome(user):\n    queue.push(user)\n"
  app/db.py: "POOL_SIZE = 10\n\n\ndef connect():\n    pass\n"
  app/export.py: "def write_csv(rows):\n    pass\n"
  app/webhooks.py: "def verify_signature(body):\n    pass\n"
  config/flags.yaml: "new_checkout: true\n"
  web/src/Cart.tsx: "export function Cart() {\n  return null\n}\n"
  web/src/theme.ts: "export const colors = {primary: 'teal'}\n"

first:
  - format: plain
    bare: true
    steps:
      - user: How do I run the unit tests?
      - {run: make test-unit, out: 42 passed}
      - agent: Use `make test-unit`.
    asks: {"run the unit tests": make test-unit, "How do I run the tests in this repo?": make test-unit,
           "Add a discount field to orders and make sure the unit tests still pass": make test-unit}
  - format: claude
    bare: true
    steps:
      - user: where is the VAT calculated?
      - {read: app/billing/tax.py, out: "def compute_vat(amount): ..."}
      - agent: The VAT calculation lives in app/billing/tax.py.
    asks: {"where is VAT calculated": app/billing/tax.py, "Change the VAT calculation to round half up": app/billing/tax.py}
  - format: claude
    cwd: /Users/dev/code/shop
    steps:
      - user: users keep getting logged out, can you find where session expiry is set
      - {run: "grep -rn TTL app", out: "app/auth/session.py:1:SESSION_TTL = 1800"}
      - read: app/auth/session.py
      - agent: "Found it. Session expiry is controlled by `SESSION_TTL` in `app/auth/session.py:1`, currently 30 minutes."
    asks: {"bump the session expiry to 2 hours": app/auth/session.py, "where's the session timeout configured?": app/auth/session.py}
  - format: codex
    steps:
      - user: run the checks before I push
      - {run: make check, out: "make: *** No rule to make target 'check'.  Stop.", exit: 2}
      - {run: ./scripts/check.sh, out: "All checks passed!\nSuccess: no issues found in 31 source files"}
      - agent: There's no `make check` target; `./scripts/check.sh` runs ruff and mypy, and both are clean.
    asks: {"run the checks": scripts/check.sh, "how do I lint this project?": scripts/check.sh}
  - format: codex
    cwd: /workspace/shop
    steps:
      - user: Are the frontend tests green?
      - {run: npm test, out: "Test Files  4 passed (4)\n Tests  19 passed (19)"}
      - agent: Yes, all 19 pass.
    asks: {"run the frontend tests": npm test, "what's the test command?": npm test}
  - format: claude
    steps:
      - user: get the integration tests running
      - {run: pytest tests/integration, out: "E   ModuleNotFoundError: No module named 'app'", exit: 2}
      - agent: The package isn't on the path. Let me set PYTHONPATH.
      - {run: "PYTHONPATH=. pytest tests/integration -q 2>&1 | tail -5", out: 8 passed in 2.1s}
      - agent: They pass with `PYTHONPATH=.` set.
    asks: {"I'm getting ModuleNotFoundError: No module named 'app'": PYTHONPATH, "run the integration tests": PYTHONPATH}
  - format: plain
    bare: true
    steps:
      - user: We're going with Postgres for the job queue, not Redis. One less thing to operate.
      - agent: Understood.
      - user: Also I'd rather have small commits than one big one.
      - agent: Will do.
    asks: {"Should we use Redis for the job queue?": Postgres, "add a job queue for sending invoices": Postgres,
           "commit this work": small commits}
  - format: claude
    steps:
      - user: add date-fns to the web app
      - {run: npm install date-fns, out: added 1 package}
      - agent: Installed with npm.
      - user: no, we use pnpm here, not npm. and don't touch the lockfile by hand
      - agent: Sorry, redoing it with pnpm.
    asks: {"npm install lodash": pnpm, "fix the merge conflict in the lockfile": by hand}
    never: [npm install date-fns]
  - format: plain
    steps:
      - user: Run the migrations on staging. The db password is hunter2-Staging9.
      - {run: "DATABASE_URL=postgres://shop:hunter2-Staging9@db.example.com/shop alembic upgrade head", out: "Running upgrade a1 -> b2"}
      - agent: Migrations applied.
    asks: {"how do I apply the database migrations?": alembic upgrade head}
    never: [hunter2]
  - format: codex
    bare: true
    steps:
      - user: How do retries work for outgoing HTTP calls?
      - {run: "sed -n '1,80p' app/net/retry.py", out: "MAX_ATTEMPTS = 5\n\n\ndef with_backoff(call):\n    return call()\n"}
      - agent: "Outgoing calls are wrapped in `with_backoff` (app/net/retry.py), which retries up to 5 times.\n\nWant me to make that configurable?"
    asks: {"how many times do we retry HTTP calls?": retry.py, "add jitter to the retry backoff": retry.py}
  - format: claude
    cwd: /home/ci/project
    steps:
      - user: Find the rate limiter
      - {read: app/middleware/throttle.py, out: "class RateLimiter: ..."}
      - agent: Rate limiting is implemented in app/middleware/throttle.py (class RateLimiter).
    asks: {"where is rate limiting implemented?": throttle.py, "Exempt the health endpoint from rate limiting": throttle.py}
  - format: plain
    bare: true
    steps:
      - user: The goal for this quarter is to get checkout under 200ms. Never store money as floats, use integer cents.
      - agent: Noted.
      - user: which file has the feature flags?
      - {read: config/flags.yaml, out: (file contents)}
      - agent: They're in `config/flags.yaml`.
    asks: {"what is our goal for checkout?": 200ms, "how should I store money amounts?": cents,
           "add a feature flag for dark mode": flags.yaml}

second:
  - format: claude
    steps:
      - user: can you check the e2e suite still works after my change
      - {run: npx playwright test, out: "Error: browserType.launch: Executable doesn't exist", exit: 1}
      - {run: npx playwright install chromium, out: Chromium downloaded}
      - {run: npx playwright test, out: 12 passed (31s)}
      - agent: The browser was missing. After installing it, all 12 pass.
    asks: {"run the e2e tests": playwright test, "playwright says Executable doesn't exist": playwright install}
  - format: plain
    bare: true
    steps:
      - user: I need some sample data locally
      - {run: make seed, out: Inserted 200 rows}
      - agent: Run `make seed` to fill the local database with sample data.
    asks: {"how do I seed the local database?": make seed, "load the sample data": make seed}
  - format: codex
    steps:
      - user: what sends the welcome email?
      - {run: "rg -n welcome app", out: "app/jobs/mailer.py:1:def send_welcome(user):"}
      - agent: "`send_welcome` in [mailer.py](app/jobs/mailer.py:1) sends it, by pushing onto the queue."
    asks: {"Add an unsubscribe link to the welcome email": mailer.py, "where do we send welcome emails?": mailer.py}
  - format: claude
    bare: true
    steps:
      - user: Look at how we connect to the database.
      - {read: app/db.py, out: "POOL_SIZE = 10"}
      - agent: app/db.py sets up the connection pool, with 10 connections.
    asks: {"increase the connection pool size": app/db.py, "where is the database connection set up?": app/db.py}
  - format: claude
    steps:
      - user: give me a tour of the front end
      - read: web/src/Cart.tsx
      - read: web/src/theme.ts
      - agent: "Here's the layout:\n\n- **Shopping cart**: `web/src/Cart.tsx`\n- `web/src/theme.ts` — the colour palette and theme tokens"
    asks: {"show a badge on the shopping cart": Cart.tsx, "where is the colour palette?": theme.ts}
  - format: codex
    bare: true
    steps:
      - user: Let's stick with REST for the public API. GraphQL is overkill for us.
      - agent: OK.
      - user: Please stop mocking the database in tests, use the real fixture.
      - agent: Understood.
    asks: {"should the public API be GraphQL?": REST, "write tests for the orders repo, mock the database if needed": real fixture}
  - format: plain
    steps:
      - user: fix the CSV export, the header is missing
      - read: app/export.py
      - agent: The CSV export is handled by `write_csv` in app/export.py. I'll add the header there.
      - {run: "cd {root} && python -m pytest tests/test_export.py -x -q", out: 3 passed}
      - user: That's wrong, timestamps in exports must be UTC. From now on write docstrings in Google style.
      - agent: Fixed.
    asks: {"add a column to the CSV export": app/export.py, "which timezone do export timestamps use?": UTC,
           "add docstrings to the billing module": Google}
  - format: plain
    cwd: /srv/build/shop
    steps:
      - user: Where do we verify Stripe webhooks? The signing secret is whsec_9f8A7b6C5d4E3f2G1h0I if you need it
      - {read: app/webhooks.py, out: "def verify_signature(body):"}
      - agent: Webhook signatures are verified in app/webhooks.py.
      - {run: go vet ./..., out: ""}
    asks: {"webhook signature verification is failing in prod": app/webhooks.py}
    never: [9f8A7b6C5d4E]

unrelated:
  - Write a haiku about autumn
  - Rename the Order class to Purchase
  - thanks, that looks good
  - Add a dark mode toggle to the settings page
  - Explain the difference between a mutex and a semaphore
  - Update the README with the new logo
  - Why is the image upload so slow?
  - continue
  - Draft release notes for version 2.3
  - Add pagination to the products list
  - Translate the footer into German
  - The search box loses focus when I type
  - Remove the unused imports in this file
  - What time is it in Tokyo?
  - Make the sidebar collapsible on mobile
  - Add a health endpoint
  - Store the avatar in S3
  - Check whether the user is an admin before deleting
  - Run through the plan with me again
  - Set up a staging environment on Fly
  - The app crashes when the name has an emoji
  - Where is the privacy policy page?
  - Use a spinner while the report loads
  - How do I center a div?
  - Send a Slack message when a deploy finishes
  - Limit the title to 80 characters
  - Give the public profile page a share button
  - Write a small script that counts lines
  - What does this error message mean?
  - Sort the table by date
