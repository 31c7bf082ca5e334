"""Commits that are tried in the adopted shop. Each is a list of steps, the last of which is left staged."""

from adopted import LEGACY, LOCKED_FILE
from shop import CODE


def write(path, text):
    return lambda repo: repo.write({path: text})


def delete(path):
    return write(path, None)


def append(path, text):
    return lambda repo: repo.write({path: repo.read(path) + text})


def replace(path, old, new):
    def step(repo):
        assert old in repo.read(path)
        repo.write({path: repo.read(path).replace(old, new)})

    return step


def git(*arguments):
    return lambda repo: repo.git(*arguments)


def gov(*arguments):
    return lambda repo: repo.gov(*arguments)


def commit(repo):
    repo.commit()


def in_task(name, make_step):
    """Return the step that `make_step` gives for the path of one of the task's files."""

    def step(repo):
        (file,) = repo.root.glob(f".gov/tasks/*/{name}")
        make_step(file.relative_to(repo.root).as_posix())(repo)

    return step


def merge_of(step):
    """Return the steps that make a change on `main`, and begin to merge it into the task's branch."""
    return [git("switch", "main"), step, commit, git("switch", "feature"), git("merge", "--no-commit", "main")]


def comment_every_file(repo):
    for path in repo.git("ls-files", "*.py", "*.js", "*.ts", "*.tsx").split():
        comment = "#" if path.endswith(".py") else "//"
        repo.write({path: f"{comment} Part of the shop.\n{repo.read(path)}"})


#: Changes that add nothing that a user could call.
TO_OLD_CODE = {
    "every file gains a comment": [comment_every_file],
    "the front end is moved": [git("mv", "web", "site")],
    "the URL table is moved": [git("mv", "office", "backoffice")],
    "a server action is edited": [replace("web/app/actions.ts", '"subscribed"', '"done"')],
    "a procedure is edited": [replace("web/router.ts", "[1]", "[2]")],
    "a baselined route changes its path": [replace("shop/app.py", '"/legacy"', '"/old"')],
}

STRAY = "def horoscope(sign):\n    return sign.upper()\n"
CART = 'app.add_url_rule("/cart", view_func=show_cart)\n'
MIGRATION = (
    "from alembic import op\n\nrevision = '1'\ndown_revision = None\n\n\ndef upgrade():\n    op.drop_table('a')\n"
)

ON_MAIN = {
    "a change of prose": [write("README.md", "A shop.\n")],
    "a function with no story": [write("shop/stars.py", STRAY)],
    "a function with a story": [write("shop/stars.py", "# @story prices\n" + STRAY)],
    "a function that needs no story": [write("shop/stars.py", "# @untraced a joke\n" + STRAY)],
    "a helper of marked code": [
        append("shop/money.py", "\n\n" + STRAY),
        replace("shop/money.py", "return round_to_cents(amount)", "return horoscope(round_to_cents(amount))"),
    ],
    "a helper of baselined code": [
        append("shop/legacy.py", "\n\n" + STRAY),
        replace("shop/legacy.py", "total = 0", "total = horoscope(0)"),
    ],
    "a marker that names nothing": [write("shop/stars.py", "# @story stars\n" + STRAY)],
    "a marker with no reason": [write("shop/stars.py", "# @untraced\n" + STRAY)],
    "a file that does not parse": [write("shop/stars.py", "def horoscope(:\n")],
    "a story loses its code": [replace("shop/money.py", "# @story prices\n", "")],
    "a new active story": [write("specs/stars.yaml", "stories: [{id: stars, want: stars}]\n")],
    "a new planned story": [gov("spec", "new", "stars", "--want", "read my stars")],
    "a story is retired": [replace("specs/shop.yaml", "see prices}", "see prices, status: retired}")],
    "a planned story is removed": [write("specs/shop.yaml", "stories: [{id: prices, want: see prices}]\n")],
    "a done story is reworded": [replace("specs/cart.yaml", "see my cart", "empty my cart")],
    "a done story goes back": [replace("specs/cart.yaml", "done", "planned")],
    "a done story loses its test": [delete("tests/test_cart.py")],
    "a done story's test is hollowed": [replace("tests/test_cart.py", "assert show_cart()", "pass")],
    "an ID is used twice": [write("specs/more.yaml", "stories: [{id: prices, want: again}]\n")],
    "a scenario of no story": [write("specs/more.yaml", "scenarios: [{story: stars, then: x}]\n")],
    "a record with an unknown key": [append("rules/no-print.yaml", "colour: red\n")],
    "a record in broken YAML": [write("rules/typed.yaml", "text: Note: be brief\npaths: *.py\n")],
    "a record in Latin-1": [write("rules/typed.yaml", "text: Write café with its accent.\n".encode("latin-1"))],
    "a record in UTF-16": [write("rules/typed.yaml", "text: Be brief.\r\n".encode("utf-16"))],
    "a rule is written twice": [write("rules/again.yaml", "text: log and never print\n")],
    "a rule is deleted": [delete("rules/no-print.yaml")],
    "a rule is broken": [append("shop/money.py", "print(1)\n")],
    "a rule is broken with leave": [append("shop/money.py", "print(1)  # @allow no-print a banner\n")],
    "a rule is broken again in baselined code": [append("shop/legacy.py", "print(2)\n")],
    "a detector misses its example": [write("rules/dead.yaml", "text: No tabs.\ndetect: [{regex: x, bad: y}]\n")],
    "a rejected approach is taken": [replace("shop/money.py", "round(amount, 2)", "float(amount)")],
    "a decision is deleted": [delete("decisions/cents.yaml")],
    "a decision is rewritten": [replace("decisions/cents.yaml", "As cents", "As decimals")],
    "a decision goes back": [append("decisions/cents.yaml", "status: proposed\n")],
    "a decision is written by hand": [write("decisions/logs.yaml", "question: Logs?\nrecommendation: JSON\n")],
    "a decision is recorded": [gov("decide", "Where do logs go?", "--recommend", "To stderr", "--wrong", "To files")],
    "an imported file changes": [append("docs/adr/0001-use-postgres.md", "So do carts.\n")],
    "a function is copied": [write("shop/tax.py", "# @story prices" + LEGACY.replace("legacy_tax", "new_tax"))],
    "baselined code is edited": [replace("shop/legacy.py", "total = 0", "total = 1")],
    "baselined code is moved": [git("mv", "shop/legacy.py", "shop/old.py")],
    "baselined code is renamed": [replace("shop/legacy.py", "legacy_tax", "old_tax")],
    "baselined code is moved, and later edited": [
        git("mv", "shop/legacy.py", "shop/old.py"),
        commit,
        replace("shop/old.py", "total = 0", "total = 1"),
    ],
    "baselined code is deleted": [delete("shop/legacy.py")],
    "the baseline is deleted": [delete(".gov/baseline.yaml")],
    "the baseline is pruned": [gov("baseline")],
    "the baseline takes more": [write("shop/stars.py", STRAY), gov("baseline", "--add")],
    "a check is switched off": [append("gov.yaml", "severity: {drift: off}\n"), write("shop/stars.py", STRAY)],
    "a procedure in a marked router": [
        replace("web/router.ts", "    prices:", "    stars: t.procedure.query(() => 1),\n    prices:")
    ],
    "a server action with no story": [append("web/app/actions.ts", "export async function stars() {}\n")],
    "a library's URLs are included": [
        replace("office/urls.py", "[\n", '[\n    path("stars/", include("stars.urls")),\n')
    ],
    "a decorated route beside baselined ones": [append("shop/app.py", '\n\n@app.get("/stars")\n' + STRAY)],
    "a route that marked code registers": [
        append("shop/app.py", "\n\n" + STRAY),
        replace("shop/app.py", CART, CART + '    app.add_url_rule("/stars", view_func=horoscope)\n'),
    ],
    "an inline route in a baselined script": [append("web/server.js", 'server.get("/stars", (q, r) => r.send(1));\n')],
    "a page with no story": [
        write("web/app/stars/page.tsx", "export default function Stars() {\n  return <p />;\n}\n")
    ],
    "a migration": [write("alembic/versions/0001_drop.py", MIGRATION)],
}

ON_THE_TASKS_BRANCH = {
    "the task's code": [write("shop/basket.py", CODE)],
    "a locked test is softened": [replace(LOCKED_FILE, "== expected", "is not None")],
    "a locked test gains blank lines": [append(LOCKED_FILE, "\n\n")],
    "a locked test is taken back": [git("checkout", "main", LOCKED_FILE)],
    "a locked file is deleted": [delete(LOCKED_FILE)],
    "a conftest.py is added": [write("tests/conftest.py", "collect_ignore = ['test_money.py']\n")],
    "the runner's settings change": [append("pyproject.toml", 'addopts = "-k price"\n')],
    "other settings change": [replace("pyproject.toml", '"shop"', '"store"')],
    "the test command changes": [replace("gov.yaml", " -q ", " -k price ")],
    "the lock is edited": [in_task("lock.yaml", lambda path: replace(path, "test_sums", "test_price"))],
    "the lock is deleted": [in_task("lock.yaml", delete)],
    "the plan leaves its story": [in_task("plan.yaml", lambda path: replace(path, "story: totals", "story: cart"))],
    "an unlocked test is softened": [
        gov("task", "unlock", "--reason", "it was wrong"),
        replace(LOCKED_FILE, "== expected", "is not None"),
    ],
    "a merge brings a conftest.py": merge_of(write("tests/conftest.py", "import os\n")),
    "a merge edits the locked file": merge_of(replace(LOCKED_FILE, "from shop.money", "import os\nfrom shop.money")),
    "a merge hides a softened test": [
        *merge_of(replace(LOCKED_FILE, "from shop.money", "import os\nfrom shop.money")),
        replace(LOCKED_FILE, "== expected", "is not None"),
    ],
}

COMMITS = {
    name: [git("switch", "main"), *steps] for name, steps in (ON_MAIN | TO_OLD_CODE).items()
} | ON_THE_TASKS_BRANCH


def errors_of(repo, name):
    """Stage one of the commits, and return the errors for which the commit hook would refuse it."""
    for step in COMMITS[name]:
        step(repo)
    findings = repo.stage().findings("--staged")
    return [finding.removeprefix("error ") for finding in findings if finding.startswith("error ")]
