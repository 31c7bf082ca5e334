"""JavaScript modules that a glob, a path, an alias, a page or a JSDoc type names."""

import pytest
from samples import drift, spec

ROOMS = ["src/rooms/a.js", "src/rooms/b.ts", "src/rooms/deep/c.js", "tools/d.js"]
A, B, C, D = ROOMS


@pytest.fixture
def repo(repo):
    return repo.write({"specs/s.yaml": spec("faq")} | dict.fromkeys(ROOMS, "export function room() {}\n"))


def main(body, imports=""):
    return f"{imports}\n// @story faq\nexport function main(n) {{ {body} }}\n"


def all_but(*used):
    return [f"{path} room" for path in ROOMS if path not in used]


@pytest.mark.parametrize(
    ("body", "used"),
    [
        ("import.meta.glob('./rooms/*.js')", [A]),
        ("import.meta.glob<Room>('./rooms/*.{js,ts}', { eager: true })", [A, B]),
        ("import.meta.glob(['./rooms/**/*.js', '../tools/*.js'])", [A, C, D]),
        ("import.meta.glob(['./rooms/**', '!./rooms/a.js', '!**/b.ts'])", [C]),
        ("import.meta.glob('/src/rooms/[ab].(js|ts)')", [A, B]),
        ("import.meta.glob('@/rooms/!(a).*')", [B]),
        ("import.meta.glob('@tools/*.js')", [D]),
        ("import.meta.glob('/**/d.js')", [D]),
        ("import.meta.glob('./*.js', { base: './rooms' })", [A]),
        ("import.meta.glob('./rooms/*.js', { import: 'other' })", []),
        ("import(`./rooms/${n}.js`)", [A, B]),
        ("import(/* chunk */ `@tools/${n}`)", [D]),
        ("require('./rooms/deep/' + n)", [C]),
        ("require(path.join(__dirname, '..', 'tools', n))", [D]),
        ("import(n); import(`${n}.js`); require(n + '/' + n)", []),
        ("require.context('./rooms', true, /\\.js$/)", [A, C]),
        ("require.context('./rooms', false)", [A, B]),
        ("import.meta.webpackContext('./rooms', { recursive: false, regExp: /\\.ts$/ })", [B]),
        ("require.resolve('@tools/d')", [D]),
        ("fork(path.join(__dirname, 'rooms', 'a'))", [A]),
        ("cp.fork('tools/d.js')", [D]),
        ("fork(`${__dirname}/rooms/b.js`)", [B]),
        ("start(__dirname + '/rooms/a.js')", [A]),
        ("spawn(process.execPath, [path.resolve(process.cwd(), 'tools/d.js')])", [D]),
        ("execSync(`node tools/d.js --to ${n}`)", [D]),
        ("const here = dirname(fileURLToPath(import.meta.url)); new Worker(join(here, 'rooms/a.js'))", [A]),
        ("new Worker(new URL('rooms/a.js', import.meta.url))", [A]),
        ("new Worker('/tools/d.js')", [D]),
        ("log('tools/d.js'); path.join(__dirname, 'rooms')", []),
    ],
)
def test_a_literal_names_modules(repo, body, used):
    repo.write({"src/main.ts": main(body), "vite.config.js": "export default {resolve: {alias: {'@tools': '/tools'}}}"})
    assert drift(repo) == all_but(*used)


def test_a_script_that_names_files_still_sees_globals(repo):
    repo.write(
        {
            "main.js": "// @story faq\n/** @param {import('./tools/d.js').room} n */\nfunction main(n) { shared(); }",
            "shared.js": "function shared() { new Worker('src/rooms/a.js'); }",
        }
    )
    assert drift(repo) == all_but(A, D)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        ("vite.config.ts", "export default defineConfig({resolve: {alias: {x: path.resolve(__dirname, 'tools')}}})"),
        ("vite.config.mjs", "export default {resolve: {alias: {x: fileURLToPath(new URL('./tools', import.meta.url))}}}"),
        ("vitest.config.js", "const dir = r('tools'); export default {test: {alias: [{find: 'x', replacement: dir}]}}"),
        ("vite.config.js", "export default {resolve: {alias: [{find: /^x\\/(.*)/, replacement: `${root}/tools/$1`}]}}"),
        ("vite.config.js", "const alias = {'x/': `${path.resolve(__dirname, 'tools')}/`}; export default {alias}"),
        ("build/webpack.base.js", "module.exports = {resolve: {alias: {'x/d$': path.join(__dirname, '../tools/d.js')}}}"),
        ("next.config.js", "config.resolve.alias['x'] = path.join(process.cwd(), 'tools')"),
        ("vue.config.js", "config.resolve.alias.set('y', resolve('src')).set('x', resolve('tools'))"),
        ("rollup.config.js", "export default {plugins: [alias({entries: [{find: 'x', replacement: './tools'}]})]}"),
        ("rollup.config.js", "export default {plugins: [alias({entries: {x: './tools'}})]}"),
        ("svelte.config.js", "export default {kit: {alias: {'x/*': 'tools/*'}}}"),
        ("nuxt.config.ts", "export default defineNuxtConfig({alias: {x: '~/tools'}})"),
        (".babelrc", '{"plugins": [["module-resolver", {"alias": {"^x/(.+)": "./tools/\\\\1"}}]]}'),
        ("babel.config.js", "module.exports = {plugins: [['module-resolver', {alias: {x: './tools'}}]]}"),
        ("deno.jsonc", '{\n// Short names.\n"imports": {"x/": "./tools/", "y": "jsr:@std/y"}}'),
        ("import_map.json", '{"imports": {"x/d": "./tools/d.js"}}'),
        ("index.html", '<script type="importmap">{"imports": {"x/": "/tools/"}}</script>'),
    ],
)  # fmt: skip
def test_an_alias_leads_to_its_module(repo, name, settings):
    repo.write({"src/main.js": main("room()", "import { room } from 'x/d';"), name: settings})
    assert drift(repo) == all_but(D)


def test_each_package_has_its_own_aliases(repo):
    for package in ("one", "two"):
        repo.write(
            {
                f"{package}/package.json": "{}",
                f"{package}/vite.config.js": "export default {resolve: {alias: {x: './lib'}}}",
                f"{package}/lib/e.js": "export function e() {}",
            }
        )
    repo.write({"one/main.js": main("e()", "import { e } from 'x/e';")})
    assert drift(repo) == [*all_but(), "two/lib/e.js e"]


@pytest.mark.parametrize(
    ("name", "page"),
    [
        ("index.html", "<!-- @story faq -->\n<script type=module>import { room } from '/tools/d.js'; room()</script>"),
        ("web/index.html", '<!-- @story faq -->\n<script type="module" src="./entry.js?v=2"></script>'),
        ("templates/a.html", "{# @story faq #}\n<script src=\"{% static 'entry.js' %}\"></script>"),
        ("a.mdx", "---\na: b\n---\n{/* @story faq */}\n\nimport {\n  room as R } from './tools/d'\n\n<R />\n\n```js\nimport { room } from './src/rooms/a'\n```\n{room}"),
        ("a.astro", "---\n// @story faq\nimport { room as R } from './tools/d';\nimport { room } from './src/rooms/a';\nfunction own() {}\n---\n<R />"),
        ("a.mdx", "{/* @story faq */}\n\nimport { room } from './tools/d'\nexport default room\n"),
        ("a.mdx", "---\ntitle: A\nlayout: ./Card.astro\n---\n{/* @story faq */}"),
        ("a.astro", "---\n// @story faq\nconst all = await Astro.glob('./tools/*.js');\n---"),
        ("a.astro", "<!-- @story faq -->\n<script>import { room } from './tools/d'; room(); syntax error</script>"),
        ("a.astro", "---\n// @story faq\nimport Card from './Card.astro';\n---\n<Card />"),
    ],
)  # fmt: skip
def test_a_covered_page_passes_use_on(repo, name, page):
    repo.write(
        {
            name: page,
            "web/entry.js": "import { room } from '../tools/d.js';\nroom();",
            "Card.astro": "---\nimport { room } from './tools/d';\nconst size = room();\n---\n{size}",
            "idle.html": "<script type=module>import { room } from './src/rooms/a.js'; function own() { room() }</script>",
        }
    )
    assert drift(repo) == all_but(D)


def test_a_page_uses_the_globals_that_it_names(repo):
    repo.write(
        {
            "index.html": '<!-- @story faq -->\n<script src="js/a.js"></script><a onclick="pay()">idle</a><script>go()</script>',
            "js/a.js": "function pay() {}\nfunction go() {}\nfunction idle() {}",
            "other.js": "function pay() {}",
        }
    )
    assert drift(repo) == ["js/a.js idle", "other.js pay", *all_but()]


@pytest.mark.parametrize(
    ("imports", "comment"),
    [
        ("", "@param {Array<import('./tools/d.js').room>} n"),
        ("/** @import { room as R } from './tools/d.js' */", "@returns {{ a: R, b: 'x' }}"),
        ("/** @import * as d from './tools/d.js' */", "@type {typeof d.room}"),
        ("import { room } from './tools/d.js';", "@param {room | null} n"),
    ],
)
def test_a_jsdoc_type_is_used_by_what_it_documents(repo, imports, comment):
    idle = "/** @param {import('./src/rooms/a.js').room} n */\nexport const idle = (n) => n;"
    repo.write({"main.js": f"{imports}\n{idle}\n/** {comment} */\nexport function main(n) {{}} // @story faq\n"})
    assert drift(repo) == ["main.js idle", *all_but(D)]


def test_every_platform_of_a_module_is_used(repo):
    variants = {f"pay.{name}.tsx": "export default function pay() {}" for name in ("ios", "native", "web", "windows")}
    repo.write({"main.js": main("pay()", "import pay from './pay';")} | variants)
    assert drift(repo) == all_but()
