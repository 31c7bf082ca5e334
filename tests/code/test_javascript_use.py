import pytest
from samples import drift, spec

LIBRARY = "export function used() {}\nexport function idle() {}\n"


@pytest.fixture
def repo(repo):
    return repo.write({"specs/s.yaml": spec("faq")})


def main(imports, body):
    return f"{imports}\n// @story faq\nexport async function main() {{ {body} }}\n"


# @scenario drift/inherited
@pytest.mark.parametrize(
    ("imports", "body"),
    [
        ("import { used, idle } from './lib';", "used();"),
        ("import { used as other } from './lib.js';", "return { other };"),
        ("import * as lib from './lib';", "lib.used();"),
        ("import { used as Used } from './lib';", "return <Used />;"),
        ("import { used, idle } from './lib';", "used((idle) => idle); for (const idle of []) idle;"),
        ("import { used, idle } from './lib';", "[].map((used) => used); used.idle;"),
        ("import { used } from './barrel';", "used();"),
        ("import { renamed } from './barrel';", "renamed();"),
        ("import { all } from './barrel';", "all.used();"),
        ("const { used, idle } = require('./lib');", "used();"),
        ("const lib = require('./lib');", "lib.used();"),
        ("", "require('./lib').used();"),
        ("", "const { used } = await import('./lib'); used();"),
        ("", "(await import('./lib')).used();"),
        ("import { TABLE } from './table';", "TABLE.x();"),
        ("import type { Shape } from './table';", "let x: Shape;"),
        ("import './effect';", ""),
    ],
)
def test_use_goes_through_imports_and_scopes(repo, imports, body):
    repo.write(
        {
            "src/main.tsx": main(imports, body),
            "src/lib.ts": LIBRARY,
            "src/barrel/index.ts": """
                export * from '../lib';
                export * as all from '../lib';
                export { used as renamed, idle as unwanted } from '../lib';
            """,
            "src/table.ts": "import {used} from './lib';\nexport const TABLE = {x: used};\nexport type Shape = typeof used;",
            "src/effect.ts": "import {used} from './lib';\nused();\n",
            "other/lib.ts": "export function used() {}\n",
        }
    )
    assert drift(repo) == ["other/lib.ts used", "src/lib.ts idle"]


@pytest.mark.parametrize("body", ["Object.values(lib)", "lazy(() => import('./lib'))"])
def test_a_module_taken_whole_uses_its_exports(repo, body):
    repo.write({"main.ts": main("import * as lib from './lib';", body), "lib.ts": LIBRARY + "function hidden() {}"})
    assert drift(repo) == ["lib.ts hidden"]


@pytest.mark.parametrize(
    ("library", "imports"),
    [
        ("export default function used() {}", "import x from './lib';"),
        ("export default function () {}", "import x from './lib';"),
        ("const used = () => 1;\nexport default used;", "import x from './lib';"),
        ("function used() {}\nexport default memo(used);", "import x from './lib';"),
        ("function used() {}\nmodule.exports = used;", "const x = require('./lib');"),
        ("function used() {}\nmodule.exports = { used, idle };", "const x = require('./lib').used;"),
        ("exports.used = function () {};", "import { used as x } from './lib';"),
        ("class Used {}\nmodule.exports = new Used();", "const { x } = require('./lib');"),
    ],
)
def test_kinds_of_export(repo, library, imports):
    repo.write({"main.js": main(imports, "x()"), "lib.js": f"function idle() {{}}\n{library}\n"})
    assert drift(repo) == ["lib.js idle"]


def test_what_is_a_definition(repo):
    source = """
        export const GET = withAuth(withLog("get", async () => 1));
        export const POST = GET;
        const Button = forwardRef((props, ref) => null);
        export { Button };
        const arrow = () => 1;
        export abstract class Base { abstract run(): void; }
        export function twice(a: string): void;
        export function twice(a: any) {}
        export const LIMIT = 3, names = LIST.map((x) => x.name), log = createLogger("x");
        export const api = { get() {} };
        export interface Shape { area(): number }
        export type Id = string;
        export enum Colour { Red }
    """
    repo.write({"a.ts": source, "main.ts": main("", "")})
    assert drift(repo) == [f"a.ts {name}" for name in ("Base", "Button", "GET", "POST", "arrow", "twice")]


def test_plain_scripts_share_their_globals(repo):
    repo.write(
        {"a.js": "// @story faq\nfunction main() { used(); }\n", "b.js": "function used() {}\nfunction idle() {}"}
    )
    assert drift(repo) == ["b.js idle"]
