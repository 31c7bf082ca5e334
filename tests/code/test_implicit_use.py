"""Use that no plain name shows: names in strings, what the language calls, cgo and platform variants."""

import pytest
from samples import drift, spec


@pytest.fixture
def repo(repo):
    return repo.write({"specs/s.yaml": spec("faq")})


def main(body, top=""):
    return f"import importlib\n{top}\n\n# @story faq\ndef main(x):\n    {body}\n"


@pytest.mark.parametrize(
    "body",
    [
        "importlib.import_module('jobs').used()",
        "m = importlib.import_module('jobs'); m.used()",
        "m = load(NAME); m.used()",
        "getattr(importlib.import_module('jobs'), 'used')",
        "importlib.import_module('.jobs', package=__package__).used",
        "importlib.import_module('..jobs', 'pkg.sub').used",
        "importlib.import_module(f'{__package__}.jobs').used",
        "__import__('jobs').used()",
        "runpy.run_module('start')",
        "runpy.run_path(HERE / 'start.py')",
        "try:\n        from .jobs import used\n    except ImportError:\n        used = None\n    used()",
    ],
)
def test_a_literal_names_a_python_module(repo, body):
    repo.write(
        {
            "pkg/main.py": main(body, "from importlib import import_module as load\nNAME = 'jobs'"),
            "pkg/jobs.py": "def used(): ...\ndef idle(): ...\n",
            "pkg/start.py": "from .jobs import used\nused()\n",
        }
    )
    assert drift(repo) == ["pkg/jobs.py idle"]


@pytest.mark.parametrize(
    ("top", "body"),
    [
        ("", "cast('dict[str, list[Used]]', x)"),
        ("", "typing.cast(typ='shapes.Used | None', val=x)"),
        ("", "y: typing.Optional['list[Used]'] = x"),
        ("T = TypeVar('T', bound='shapes.Used')", "pass"),
        ("Rows: TypeAlias = 'list[Used]'", "pass"),
        ("Call = Callable[['shapes.Used'], None]", "print('list[Idle]', x['shapes.Idle '])"),
    ],
)
def test_a_type_in_quotes_is_used(repo, top, body):
    imports = "from lib import shapes\nfrom lib.shapes import Used, Idle\n"
    repo.write({"main.py": main(body, imports + top), "lib/shapes.py": "class Used: ...\nclass Idle: ...\n"})
    assert drift(repo) == ["lib/shapes.py Idle"]


@pytest.mark.parametrize(
    "body",
    [
        "relationship('Order', back_populates='idle')",
        "y: Mapped[list['Order']] = relationship()",
        "models.ForeignKey('shop.Order')",
        "models.ManyToManyField(x, through='label.Order')",
        "apps.get_model('shop', 'order')",
        "apps.get_model(model_name='Order', app_label='shop')",
        "AUTH_USER_MODEL = 'shop.Order'",
    ],
)
def test_a_model_is_used_by_its_name(repo, body):
    repo.write({"main.py": main(body), "apps/shop/models/orders.py": "class Order: ...\nclass Idle: ...\n"})
    assert drift(repo) == ["apps/shop/models/orders.py Idle"]


def test_a_folder_of_templates_is_no_python_package(repo):
    repo.write(
        {
            "blog/__init__.py": "",
            "blog/main.py": main("admin.used()", "from blog import admin"),
            "blog/admin.py": "def used(): ...\n",
            "blog/templates/blog/admin/list.html": "<p>",
        }
    )
    assert drift(repo) == []


def test_registrations_go_with_their_dispatcher(repo):
    repo.write(
        {
            "app.py": """
                import functools

                # @story faq
                @functools.singledispatch
                def seats(x): ...

                @functools.singledispatch
                def idle(x): ...

                # @story faq
                class Hall:
                    @functools.singledispatchmethod
                    def fill(self, x): ...

                # @story faq
                class Plain: ...
            """,
            "more.py": """
                import app
                from app import seats as count

                @count.register(int)
                def of_int(x): ...

                @app.Hall.fill.register
                def _(self, x: str): ...

                @app.idle.register
                def of_idle(x: int): ...

                @app.Plain.register
                class Virtual: ...
            """,
            "called.py": "from app import seats\ndef of_str(x): ...\nseats.register(str, of_str)\n",
        }
    )
    assert drift(repo) == ["app.py idle", "more.py Virtual", "more.py of_idle"]


def test_swift_calls_operators_builders_and_wrappers(repo):
    repo.write(
        {
            "Main.swift": """
                // @story faq
                func main(@Rows rows: () -> [Int], @Menu menu: () -> Int, seat: Seat) {
                    @Clamped var size = 1
                    switch size { default: print("\\(seat: 1 .+ 2 × 3)") }
                }
            """,
            "Parts.swift": """
                struct Seat: Comparable {}
                func < (a: Seat, b: Seat) -> Bool { true }
                func .+ (a: Int, b: Int) -> Int { a }
                func × (a: Int, b: Int) -> Int { a }
                func +++ (a: Int, b: Int) -> Int { a }
                extension String { static func ~= (a: String, b: Int) -> Bool { true } }
                extension String.StringInterpolation { mutating func appendInterpolation(seat: Int) {} }
                @resultBuilder enum Rows { static func buildBlock(_ a: Int...) -> [Int] { a } }
                @resultBuilder enum Idle { static func buildBlock(_ a: Int...) -> [Int] { a } }
                extension Menu { static func buildExpression(_ a: Int) -> Int { a } }
                @propertyWrapper struct Clamped { var wrappedValue: Int }
            """,
        }
    )
    assert drift(repo) == ["Parts.swift +++", "Parts.swift Idle"]


def test_rust_uses_assertions_and_every_platform(repo):
    repo.write(
        {
            "Cargo.toml": '[package]\nname = "app"\n',
            "src/lib.rs": """
                mod sys;
                #[cfg_attr(unix, path = "a.rs")]
                #[cfg_attr(not(unix), path = "b.rs")]
                mod os;
                const fn fits() {}
                const fn idle() -> u8 { 1 }
                const FITS: () = fits();
                const IDLE: u8 = idle();
                cfg_if::cfg_if! {
                    // Some use one, and some the other;
                    if #[cfg(unix)] { use sys::{one as imp}; } else { use self::sys::two as imp; }
                }
                // @story faq
                pub fn main() { imp::open(); os::close() }
            """,
            "src/sys/mod.rs": "pub mod one;\npub mod two;\n",
            "src/sys/one.rs": "pub fn open() {}\npub fn spare() {}\n",
            "src/sys/two.rs": "pub fn open() {}\n",
            "src/a.rs": "pub fn close() {}\n",
            "src/b.rs": "pub fn close() {}\n",
        }
    )
    assert drift(repo) == ["src/lib.rs idle", "src/sys/one.rs spare"]


def test_cgo_passes_use_both_ways(repo):
    repo.write(
        {
            "main.go": """
                package app

                // #include "seat.h"
                // #define TAKE() take()
                // static void take(void) { beside(); gateway(); }
                // static void unused(void) { idle(); spare(); }
                import "C"

                // @story faq
                func Main() { C.TAKE(); C.direct(); open() }
            """,
            "gateway.go": 'package app\n\n/*\nvoid gateway(void) { second(); }\n*/\nimport "C"\n',
            "exports.go": 'package app\nimport "C"\n'
            + "".join(f"//export {name}\nfunc {name}() {{}}\n" for name in ("first", "second", "idle")),
            "seat.c": "void beside(void) { first(); hidden(); }\nvoid direct(void) {}\nvoid spare(void) {}\n",
            "hidden.go": "package app\nfunc hidden() {}\n",
            "open_unix.go": "//go:build unix\n\npackage app\nfunc open() {}\n",
            "open_other.go": "//go:build !unix\n\npackage app\nfunc open() {}\n",
        }
    )
    assert drift(repo) == ["exports.go idle", "hidden.go hidden", "seat.c spare"]


def test_python_uses_every_platform(repo):
    top = "if sys.platform == 'win32':\n    import win as impl\nelse:\n    import unix as impl"
    repo.write(
        {
            "main.py": main("impl.used()", top),
            "win.py": "def used(): ...",
            "unix.py": "def used(): ...\ndef idle(): ...",
        }
    )
    assert drift(repo) == ["unix.py idle"]


def test_a_warm_run_equals_a_cold_one(repo, monkeypatch, tmp_path):
    generic = "from functools import singledispatch\n# @story faq\n{}\ndef seats(x): ...\n"
    alias = "export default {{resolve: {{alias: {{x: './{}'}}}}}}"
    module = "export function f() {}\n"
    repo.commit(
        {f"filler/{number}.py": "" for number in range(8)}
        | {
            "main.js": "import { f } from 'x/a';\n// @story faq\nfunction main() { f(); import.meta.glob('./rooms/**/*.js') }",
            "one/a.js": module,
            "two/a.js": module,
            "app.py": generic.format("@singledispatch"),
        }
    )
    steps = [
        ({}, ["one/a.js f", "two/a.js f"]),
        ({"vite.config.js": alias.format("one")}, ["two/a.js f"]),
        ({"vite.config.js": alias.format("two")}, ["one/a.js f"]),
        ({"rooms/deep/b.js": "import { f } from '../../one/a';\nexport function b() { f() }"}, []),
        ({"rooms/deep/b.js": None}, ["one/a.js f"]),
        ({"more.py": "from app import seats\n@seats.register\ndef _(x: int): ...\n"}, ["one/a.js f"]),
        ({"app.py": generic.format("@other")}, ["more.py _", "one/a.js f"]),
        ({"app.py": generic.format("@singledispatch")}, ["one/a.js f"]),
    ]
    for number, (change, expected) in enumerate(steps):
        repo.commit(change)
        assert drift(repo) == expected
        with monkeypatch.context() as cold:
            cold.setenv("GOV_CACHE_DIR", str(tmp_path / f"cold-{number}"))
            assert drift(repo) == expected
