"""Which framework `gov spec tests` takes among several, and where it writes."""

import json

import pytest

SPEC = """
stories: [{id: cart, want: a cart, status: planned}]
scenarios: [{story: cart, id: adds, then: it adds}, {story: cart, id: shows, then: it shows}]
"""
JEST = '{"devDependencies": {"jest": "30"}}'
BOTH = '{"scripts": {"e2e": "playwright test"}, "devDependencies": {"vitest": "4", "@playwright/test": "1"}}'
PLAYWRIGHT = 'import { test } from "@playwright/test";\n'
CODE = "// @story cart\nexport function add() {}\n"


def runners(**paths):
    listed = [{"paths": globs, "command": command.replace("_", " ")} for command, globs in paths.items()]
    return {"gov.yaml": f"test_command: {json.dumps(listed)}\n"}


def write(repo, files, *flags):
    written = repo.write({"specs/a.yaml": SPEC, **files}).gov("spec", "tests", "cart", *flags, "--format=json").json
    return written["framework"], written["path"]


@pytest.mark.parametrize(
    ("files", "flags", "expected"),
    [
        ({"package.json": JEST}, [], ("jest", "tests/cart.test.js")),
        (
            {"package.json": JEST, "src/cart/a.ts": CODE, "src/cart/a.spec.ts": "", "src/b.spec.ts": "", "a.py": ""},
            [],
            ("jest", "src/cart/cart.spec.ts"),
        ),
        (
            {"web/package.json": BOTH, "api/package.json": JEST, "api/a.js": CODE, "web/a.test.ts": ""},
            [],
            ("jest", "api/tests/cart.test.js"),
        ),
        (
            {"package.json": BOTH, "tests/a.spec.ts": PLAYWRIGHT, "src/a.test.ts": ""},
            [],
            ("vitest", "src/cart.test.ts"),
        ),
        (
            {"package.json": BOTH, "qa/flows/a.e2e.ts": PLAYWRIGHT, "src/a.test.ts": ""},
            ["--framework=Playwright"],
            ("playwright", "qa/flows/cart.e2e.ts"),
        ),
        (
            {"web/package.json": BOTH, "web/playwright.config.ts": "export default {testDir: '../qa'}"},
            ["--output=qa/a.spec.ts"],
            ("playwright", "qa/a.spec.ts"),
        ),
        (
            {"package.json": BOTH, **runners(npx_vitest="src/", npm_run_e2e="qa/**/*.e2e.js")},
            ["--framework=playwright"],
            ("playwright", "qa/cart.e2e.js"),
        ),
        (
            {"api/pyproject.toml": "", "pyproject.toml": "", **runners(pytest="api", npx_jest="web")},
            ["--framework=pytest"],
            ("pytest", "api/tests/test_cart.py"),
        ),
        (runners(make_check="checks/*.py", npx_jest="web/"), ["--framework=pytest"], ("pytest", "checks/test_cart.py")),
    ],
)
def test_the_file_is_where_its_runner_looks(repo, files, flags, expected):
    assert write(repo, files, *flags) == expected
    assert repo.findings() == []


def test_two_scenarios_go_to_two_frameworks(repo):
    assert write(repo, {"package.json": BOTH}, "--scenario=cart/adds") == ("vitest", "tests/cart.test.js")
    assert write(repo, {}, "--framework=playwright") == ("playwright", "e2e/cart.spec.js")
    assert repo.read("e2e/cart.spec.js").startswith(f"{PLAYWRIGHT}\n// @scenario cart/shows\n")
    assert "shows" not in repo.read("tests/cart.test.js")


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], "could be for pytest or jest"),
        (["--framework=pytest"], "no place for a new file was found in the `paths` of `pytest`"),
        (["--framework=jest", "--scenario=add"], "did you mean `adds`"),
    ],
)
def test_a_refusal_writes_nothing(repo, flags, expected):
    repo.commit({"specs/a.yaml": SPEC, **runners(pytest="api/*_check.py", npx_jest="web/")})
    assert expected in repo.gov("spec", "tests", "cart", *flags).err
    assert repo.git("status", "--porcelain") == ""
