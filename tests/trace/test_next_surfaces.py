"""The ways into a Next.js application: pages, routes, tRPC procedures and server actions."""

import pytest

ROUTER = """import {{ procedure, router }} from "./trpc";
import {{ listOrders }} from "./list";
{imports}
export const appRouter = router({{
  orders: router({{
    list: listOrders,
    count: procedure.query(() => countOrders()),
{entries}  }}),
}});

function countOrders() {{}}
"""
PAGE = """import * as actions from "./actions";

// @story shop
export default function Home() {{
  {body}
  return <form action={{actions.pay}} />;
}}
"""
ACTIONS = '"use server";\n\nexport async function pay() {}\n'
CRON = 'import cron from "node-cron";\n\n'
HEALTH = 'import { make } from "kit";\n\n// @story shop\nexport function GET() {}\n'
APPLICATION = {
    "gov.yaml": "severity: {unclaimed: error}\n",
    "specs/shop.yaml": "stories:\n  - {id: shop, want: to buy}\n  - {id: stars, want: stars, status: planned}\n",
    "package.json": '{"dependencies": {"next": "16", "@trpc/server": "11"}}',
    "server/router.ts": ROUTER.format(imports="", entries=""),
    "server/list.ts": "export const listOrders = procedure.query(async () => []);\n",
    "app/api/trpc/route.ts": (
        'import { appRouter } from "../../../server/router";\n\n'
        "// @story shop\nexport const POST = () => serve(appRouter);\n"
    ),
    "app/api/health/route.ts": HEALTH,
    "app/page.tsx": PAGE.format(body=""),
    "app/actions.ts": ACTIONS,
}
#: For each way in, its files, the file in which it is reported, and its name.
NEW_SURFACES = {
    "inline procedure": (
        {"server/router.ts": ROUTER.format(imports="", entries="    wipe: procedure.mutation(() => {}),\n")},
        "server/router.ts",
        "orders.wipe",
    ),
    "procedure in its own file": (
        {
            "server/router.ts": ROUTER.format(imports='import { wipe } from "./wipe";\n', entries="    wipe,\n"),
            "server/wipe.ts": "export const wipe = procedure.input(id).mutation(async () => db.wipe());\n",
        },
        "server/wipe.ts",
        "orders.wipe",
    ),
    "action that a claimed page calls": (
        {
            "app/actions.ts": ACTIONS + "export async function wipe() {}\n",
            "app/page.tsx": PAGE.format(body="actions.wipe();"),
        },
        "app/actions.ts",
        "wipe",
    ),
    "method that a library makes": (
        {"app/api/health/route.ts": HEALTH + "\nexport const DELETE = make({ wipe: true });\n"},
        "app/api/health/route.ts",
        "DELETE /api/health",
    ),
    "scheduled job": (
        {"instrumentation.ts": CRON + 'export function register() {\n  cron.schedule("0 8 * * *", () => {});\n}\n'},
        "instrumentation.ts",
        "0 8 * * *",
    ),
    "route in a folder named test": (
        {"app/api/test/route.ts": "export function GET() {}\n"},
        "app/api/test/route.ts",
        "GET /api/test",
    ),
}


@pytest.mark.parametrize("way", NEW_SURFACES)
def test_a_new_way_in_is_refused_until_a_story_claims_it(repo, way):
    files, path, name = NEW_SURFACES[way]
    repo.commit(APPLICATION).stage(files)
    assert repo.findings("--staged") == [f"error unclaimed {path} {name}"]
    linked = repo.gov("spec", "link", "stars", name)
    assert linked.code == 0, linked.err
    assert repo.stage().findings("--staged") == []
    listed = repo.gov("surfaces", "--story", "stars", "--format", "json").json["surfaces"]
    assert [surface["name"] for surface in listed] == [name]


@pytest.mark.parametrize("way", NEW_SURFACES)
def test_an_old_way_in_needs_neither_a_claim_nor_the_baseline(repo, way):
    files, path, _ = NEW_SURFACES[way]
    repo.commit(APPLICATION | files).stage({path: files[path] + "// edited\n"})
    assert repo.findings("--staged") == []
    assert repo.findings() == []


def test_a_procedure_may_move_to_its_own_file(repo):
    router = ROUTER.format(imports='import { count } from "./count";\n', entries="")
    router = router.replace("count: procedure.query(() => countOrders())", "count").partition("\nfunction")[0]
    moved = {"server/router.ts": router, "server/count.ts": "export const count = procedure.query(() => 1);\n"}
    assert repo.commit(APPLICATION).stage(moved).findings("--staged") == []


def test_an_action_inside_a_claimed_page_warns_only_if_the_page_is_old(repo):
    page = PAGE.format(body='async function wipe() { "use server"; }')
    repo.commit(APPLICATION).stage({"app/cart/page.tsx": page})
    assert repo.findings("--staged") == []
    assert repo.stage({"app/page.tsx": page}).findings("--staged") == ["warning unclaimed app/page.tsx wipe"]


def test_an_application_among_the_tests_has_no_surfaces(repo):
    fixture = {"tests/site/package.json": APPLICATION["package.json"]}
    fixture["tests/site/app/test/page.tsx"] = "export default function Page() {}\n"
    fixture["app/api/test/route.test.ts"] = "export function GET() {}\n"
    assert repo.commit(APPLICATION).stage(fixture).findings("--staged") == []


def test_an_unclaimed_page_is_reported_once_with_its_components(repo):
    page = {
        "app/stars/page.tsx": 'import { Sky } from "./sky";\nexport default function Stars() { return <Sky />; }\n',
        "app/stars/sky.tsx": "function Star() {}\nexport const Sky = () => <Star />;\nexport function Moon() {}\n",
    }
    repo.commit(APPLICATION).stage(page)
    expected = ["error drift app/stars/page.tsx Stars", "error drift app/stars/sky.tsx Moon"]
    assert repo.findings("--staged") == expected
    assert "the code behind it: `Sky`, `Star`\n" in repo.gov("trace", "--staged").out
    assert repo.gov("baseline", "--add").code == 0
    assert repo.commit().findings() == []


def test_the_comment_that_a_help_shows_works_in_a_page_of_markdown(repo):
    repo.commit(APPLICATION).stage({"app/terms/page.mdx": "# Terms\n"})
    comment = repo.gov("trace", "--staged").out.partition("or put `")[2].partition("`")[0]
    repo.stage({"app/terms/page.mdx": f"{comment}\n\n# Terms\n"})
    assert repo.findings("--staged") == ["warning exemption-added app/terms/page.mdx app/terms/page.mdx"]
