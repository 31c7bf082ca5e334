"""What counts as use in Python, and what does not. Each case lists all the drift that is left."""

import textwrap

import pytest
from samples import drift, spec


def defs(*names):
    return "".join(f"def {name}(): pass\n" for name in names)


def main(body, above="", parameters=""):
    return f"{above}\n\n# @story faq\ndef main({parameters}):\n{textwrap.indent(body, '    ')}\n"


@pytest.fixture
def left(repo):
    return lambda files: drift(repo.write({"specs/s.yaml": spec("faq"), **files}))


# @scenario drift/inherited
def test_use_is_resolved_through_imports_and_passed_on(left):
    files = {
        "app.py": main("parse()\nthing.get()\nprint(run=1)", "from a import parse\n" + defs("get", "run")),
        "a.py": "def parse(): return inner()\ndef idle(): return idler()\n" + defs("inner", "idler"),
        "b.py": defs("parse"),
    }
    assert left(files) == ["a.py idle", "a.py idler", "app.py get", "app.py run", "b.py parse"]


@pytest.mark.parametrize(
    ("parameters", "body"),
    [
        *((text, "parse()") for text in ("parse", "parse=1", "parse: int", "parse: int = 1", "*parse", "**parse")),
        ("", "parse = 1\nprint(parse)"),
        ("", "a, (b, parse) = x\nprint(parse)"),
        ("", "for parse in x: parse()"),
        ("", "with x as parse: parse()"),
        ("", "with x as (a, parse): parse()"),
        ("", "try: pass\nexcept OSError as parse: print(parse)"),
        ("", "match x:\n    case [parse]: parse()"),
        ("", "if parse := x: parse()"),
        ("", "return [parse() for parse in x]"),
        ("", "return {k: parse for k, parse in x}"),
        ("", "return lambda parse: parse()"),
        ("", "def parse(): pass\nparse()"),
        ("parse", "def inner(): parse()"),
        ("", "from json import loads as parse\nparse()"),
        ("", "# parse()\nreturn 'parse', x.parse, f(parse=1)"),
    ],
)
def test_a_local_name_is_not_the_function(left, parameters, body):
    assert left({"app.py": main(body, defs("parse"), parameters)}) == ["app.py parse"]


@pytest.mark.parametrize(
    ("parameters", "body"),
    [
        ("parse=parse", "parse()"),
        ("", "[parse for parse in x]\nparse()"),
        ("", "return [parse for parse in parse()]"),
        ("", "f = lambda parse: 1\nparse()"),
        ("", "def inner(parse): pass\nparse()"),
        ("", "global parse\nparse = wrap(parse)"),
        ("", "class Local:\n    parse = 1\n    def m(self): parse()"),
        ("", "return f'{parse()}'"),
        ("", "return f(parse=parse)"),
        ("", "match x:\n    case parse.MODE: pass"),
        ("", "x[parse], y.z = 1, 2"),
        ("", "match x:\n    case parse(): pass"),
    ],
)
def test_a_local_name_hides_nothing_outside_its_scope(left, parameters, body):
    assert left({"app.py": main(body, defs("parse", "idle"), parameters)}) == ["app.py idle"]


def test_an_import_alone_is_not_use(left):
    files = {"app.py": main("from a import two", "import a\nfrom a import one"), "a.py": defs("one", "two")}
    assert left(files) == ["a.py one", "a.py two"]


def test_a_class_uses_its_base_but_not_its_subclasses(left):
    classes = "class Base: pass\nclass Used(Base): pass\nclass Sibling(Base): pass\nclass Child(Used): pass\n"
    assert left({"app.py": main("Used()", classes)}) == ["app.py Child", "app.py Sibling"]


def test_a_function_uses_its_decorator_but_being_decorated_is_not_use(left):
    above = defs("route", "other") + "@route\ndef used(): pass\n@route\n@other\ndef idle(): pass\n"
    assert left({"app.py": main("used()", above)}) == ["app.py idle", "app.py other"]


def test_a_marked_method_makes_its_class_used(left):
    source = "class Base: pass\nclass Page(Base):\n    # @story faq\n    def show(self): pass\nclass Idle: pass\n"
    assert left({"app.py": source}) == ["app.py Idle"]


@pytest.mark.parametrize("root", ["", "src/", "services/api/src/"])
@pytest.mark.parametrize(
    ("statement", "call"),
    [
        ("import pkg.tools", "pkg.tools.used()"),
        ("import pkg.tools as t", "t.used()"),
        ("from pkg import tools as idle", "idle.used()"),
        ("from pkg.tools import used as idle", "idle()"),
        ("from .. import tools", "tools.used()"),
        ("from ..tools import (idle, used)", "used()"),
        ("from ..tools import *", "used()"),
        ("try:\n    from fast import used\nexcept ImportError:\n    from pkg.tools import used", "used()"),
        ("", "from pkg.tools import used\nused()"),
    ],
)
def test_each_form_of_import_leads_to_one_definition(left, root, statement, call):
    files = {"__init__.py": "", "tools.py": defs("used", "idle"), "sub/__init__.py": ""}
    files["sub/app.py"] = main(call, statement)
    assert left({f"{root}pkg/{path}": text for path, text in files.items()}) == [f"{root}pkg/tools.py idle"]


@pytest.mark.parametrize("export", ["from .a import used, idle", "from .a import *"])
def test_a_re_export_passes_use_on_and_is_not_use(left, export):
    files = {
        "app.py": main("used()", "from pkg import used"),
        "pkg/__init__.py": f"{export}\n__all__ = ['used', 'idle']\n",
        "pkg/a.py": "__all__ = ['used']\n__all__ += ['idle']\n" + defs("used", "idle"),
    }
    assert left(files) == ["pkg/a.py idle"]


def test_a_package_as_a_value_uses_what_it_re_exports(left):
    files = {
        "app.py": main("register(pkg)", "import pkg"),
        "pkg/__init__.py": "from .a import one\nfrom .b import *\nfrom .c import *\n",
        "pkg/a.py": defs("one", "idle"),
        "pkg/b.py": "__all__ = ['two']\n" + defs("two", "unlisted"),
        "pkg/c.py": defs("three", "_private"),
    }
    assert left(files) == ["pkg/a.py idle", "pkg/b.py unlisted", "pkg/c.py _private"]


def test_a_namespace_package_spans_folders(left):
    files = {
        "app.py": main("one()\ntwo()", "from ns.a import one\nfrom ns.b import two"),
        "first/ns/a.py": defs("one", "two"),
        "second/ns/b.py": defs("one", "two"),
    }
    assert left(files) == ["first/ns/a.py two", "second/ns/b.py one"]


def test_of_two_modules_with_one_name_the_nearer_is_meant(left):
    files = {"a/app.py": main("util.go()", "import util"), "a/util.py": defs("go"), "b/util.py": defs("go")}
    assert left(files) == ["b/util.py go"]


def test_a_module_in_a_package_does_not_hide_the_standard_library(left):
    files = {"pkg/__init__.py": "", "pkg/app.py": main("json.loads()", "import json"), "pkg/json.py": defs("loads")}
    assert left(files) == ["pkg/json.py loads"]


def test_an_import_in_a_function_belongs_to_that_function(left):
    files = {
        "app.py": main("from a import go\ngo()", "def idle():\n    from b import go\n    go()"),
        "a.py": defs("go"),
        "b.py": defs("go"),
    }
    assert left(files) == ["app.py idle", "b.py go"]


def test_top_level_statements_count_once_anything_in_the_module_is_covered(left):
    module = defs("handler", "set_up") + "TABLE = {'a': handler}\nset_up()\n"
    files = {"app.py": main("TABLE['a']()", "from a import TABLE"), "a.py": module + defs("idle"), "b.py": module}
    assert left(files) == ["a.py idle", "b.py handler", "b.py set_up"]


@pytest.mark.parametrize(
    "body", ["load('pkg.jobs.clean')", "load('pkg.jobs:clean')", "load('pkg.jobs', 'clean')", "getattr(jobs, 'clean')"]
)
def test_a_string_that_gives_the_path_is_use(left, body):
    files = {"app.py": main(body, "from pkg import jobs"), "pkg/jobs.py": defs("clean", "idle")}
    assert left(files) == ["pkg/jobs.py idle"]


@pytest.mark.parametrize(
    "body",
    [
        "load('clean')",
        "load('pkg.jobs')",
        "load('other.jobs.clean')",
        "print('see pkg.jobs.clean')",
        "load(f'pkg.jobs.{name}')",
    ],
)
def test_other_strings_are_not_use(left, body):
    assert left({"app.py": main(body), "pkg/jobs.py": defs("clean")}) == ["pkg/jobs.py clean"]


@pytest.mark.parametrize("annotation", ["'a.Page'", "list['a.Page']", "'dict[str, a.Page] | None'"])
def test_a_quoted_annotation_is_use(left, annotation):
    files = {
        "app.py": main("print('a page, or a.Idle')", "if TYPE_CHECKING:\n    import lib as a", f"page: {annotation}"),
        "lib.py": "class Page: pass\nclass Idle: pass\n",
    }
    assert left(files) == ["lib.py Idle"]


def test_test_code_passes_nothing_on(left):
    files = {"app.py": main("pass", defs("helper")), "test_app.py": main("helper()", "from app import helper")}
    assert left(files) == ["app.py helper"]


def test_without_inheritance_a_helper_needs_its_own_marker(left):
    files = {"app.py": main("helper()\nmarked()", defs("helper") + "# @story faq\n" + defs("marked"))}
    assert left(files) == []
    assert left({"gov.yaml": "inherit: false\n"}) == ["app.py helper"]
