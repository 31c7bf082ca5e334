"""A small full-stack application with tests and no stories, and ways to fill its worksheet in."""

import itertools
import re

from governance.yamlio.reading import parse

KITCHEN = {
    "requirements.txt": "fastapi\nalembic\n",
    "app/main.py": """
        from fastapi import FastAPI

        from app import invoices, recipes

        app = FastAPI()
        app.include_router(recipes.router, prefix="/api")
        app.include_router(invoices.router, prefix="/api")
    """,
    "app/recipes.py": '''
        from fastapi import APIRouter

        from app.store import load_recipe, save_recipe

        router = APIRouter(prefix="/recipes")


        @router.post("/")
        def create_recipe(title):
            """Save a new recipe. Its title must be free."""
            return save_recipe(title)


        @router.get("/{id}")
        def read_recipe(id):
            return load_recipe(id)
    ''',
    "app/invoices.py": """
        from fastapi import APIRouter

        from app.ledger import charge

        router = APIRouter(prefix="/invoices")


        @router.get("/")
        @router.get("/all")
        def list_invoices():
            return charge(0)


        @router.post("/{id}/pay")
        def pay_invoice(id):
            return charge(id)
    """,
    "app/store.py": "def save_recipe(title): ...\n\n\ndef load_recipe(id): ...\n",
    "app/ledger.py": "def charge(id): ...\n\n\ndef forgotten(): ...\n",
    "migrations/versions/001_recipes.py": """
        from alembic import op

        revision = "001"
        down_revision = None


        def upgrade():
            op.create_table("recipes")


        def downgrade():
            op.drop_table("recipes")
    """,
    "web/package.json": '{"dependencies": {"next": "15"}}',
    "web/app/recipes/page.tsx": "export default function Recipes() {\n  return <p />;\n}\n",
    "tests/test_api.py": """
        import pytest


        def test_pays_an_invoice(client):
            client.post("/api/recipes/")
            assert client.post(f"/api/invoices/{1}/pay").ok


        def test_creates_a_recipe(client):
            assert client.post("/api/recipes/").ok
    """,
    "web/e2e/recipes.spec.ts": """
        import { test } from "@playwright/test";

        test("shows: every recipe", async ({ page }) => {
          await page.goto("/recipes");
        });
    """,
}
WORKSHEET = ".gov/worksheet.yaml"

_numbers = itertools.count()


def initialised(repo, files):
    assert repo.write(files).gov("init").code == 0
    return repo.commit()


def drafted(repo, *arguments):
    """Draft into the usual file, and return the proposed stories."""
    result = repo.gov("spec", "draft", "-o", WORKSHEET, *arguments)
    assert result.code == 0, result.err
    [worksheet] = parse(repo.read(WORKSHEET).encode())
    return [story for goal in worksheet["goals"] for story in goal["stories"]]


def fill_in(repo):
    return repo.write(
        {WORKSHEET: re.sub(r"(?m): TODO$", lambda _: f": wording {next(_numbers)}", repo.read(WORKSHEET))}
    )


def applied(repo, *arguments):
    result = repo.gov("spec", "apply", WORKSHEET, *arguments, "--format", "json")
    assert result.code == 0, result.err
    return result.json


def stories_by_surface(repo):
    return {item["name"]: item["stories"] for item in repo.gov("surfaces", "--format", "json").json["surfaces"]}
