"""The table of languages. A new one is a query file, an entry here and, if it needs one, a dialect."""

from collections.abc import Mapping, Sequence
from functools import cache
from importlib.machinery import PathFinder
from typing import NamedTuple


class Language(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    #: The module that holds the grammar, and its function if that is not `language`.
    grammar: str
    queries: tuple[str, ...]
    #: The module in `languages/` that holds its dialect. Languages that share one can import each other.
    family: str
    #: How a line comment starts.
    comment: str
    #: Its conventions for test files, as globs.
    tests: tuple[str, ...]
    #: Whether a type may be named in a string.
    quotes_types: bool = False
    #: How a comment ends, where the line's end does not do that.
    comment_end: str = ""
    #: Whether its code stands in the script blocks of a file of markup.
    in_markup: bool = False
    #: Whether it is a page, whose scripts pass use on and are never drift.
    is_page: bool = False
    #: Whether a wrong marker in it only warns, so that a release which starts to read it blocks nobody.
    lenient: bool = False


#: A package of many grammars. One in it is written `tree_sitter_languages:NAME`.
BUNDLE = "tree_sitter_languages"
#: The packages of the `languages` extra.
_EXTRA = (BUNDLE, "tree_sitter_lua")

TEST_FOLDERS = ("test/", "tests/", "__tests__/", "testdata/", "e2e/")
# Code that only supports tests, kept beside the product: `test-utils.ts`, `testHelpers/`, `internal/testutil/`.
_TEST_SUPPORT = tuple(
    f"test{word}{ending}"
    for word in ("util", "utils", "-utils", "_utils", "Utils", "helper", "helpers", "-helpers", "_helpers", "Helpers")
    for ending in ("/", ".*")
)
_SCRIPT_TESTS = (
    *_TEST_SUPPORT,
    *(f"*.{word}.*" for word in ("test", "test-d", "spec", "e2e", "e2e-spec", "cy", "stories", "bench")),
    *("__mocks__/", "__fixtures__/", "cypress/", "setupTests.*", "jest.setup.*", "vitest.setup.*"),
)
_JVM_TESTS = tuple(f"**/src/{name}/" for name in ("*Test", "test[A-Z]*", "it", "jmh"))
_C_TESTS = (
    "test_*",
    "*_test.*",
    "*_tests.*",
    "*-test.*",
    "*_unittest.*",
    "*.test.*",
    "*Test.*",
    "*Tests.*",
    "unittests/",
    "Tests/",
)


def _unparsed(name: str, extensions: str, comment: str, comment_end: str = "", lenient: bool = False) -> Language:
    """Return a format with no grammar. Only its comments are read, as `comments.py` describes them."""
    return Language(
        name=name,
        extensions=tuple(extensions.split()),
        grammar="",
        queries=(),
        family="",
        comment=comment,
        tests=(),
        comment_end=comment_end,
        lenient=lenient,
    )


def _page(name: str, extensions: str, comment: str, comment_end: str, lenient: bool = False) -> Language:
    language = _unparsed(name, extensions, comment=comment, comment_end=comment_end, lenient=lenient)
    return language._replace(family="javascript", is_page=True)


def _component(name: str) -> Language:
    """Return a format that holds TypeScript or JavaScript inside markup."""
    return Language(
        name=name,
        extensions=(name,),
        grammar="tree_sitter_typescript:language_typescript",
        queries=("ecmascript", "typescript"),
        family="javascript",
        comment="//",
        tests=_SCRIPT_TESTS,
        in_markup=True,
    )


LANGUAGES = (
    Language(
        name="python",
        extensions=("py", "pyw"),
        grammar="tree_sitter_python",
        queries=("python",),
        family="python",
        comment="#",
        tests=("test_*.py", "*_test.py", "tests.py", "conftest.py", "features/steps/"),
        quotes_types=True,
    ),
    Language(
        name="javascript",
        extensions=("js", "jsx", "mjs", "cjs"),
        grammar="tree_sitter_javascript",
        queries=("ecmascript", "javascript"),
        family="javascript",
        comment="//",
        tests=_SCRIPT_TESTS,
    ),
    Language(
        name="typescript",
        extensions=("ts", "mts", "cts"),
        grammar="tree_sitter_typescript:language_typescript",
        queries=("ecmascript", "typescript"),
        family="javascript",
        comment="//",
        tests=_SCRIPT_TESTS,
    ),
    Language(
        name="tsx",
        extensions=("tsx",),
        grammar="tree_sitter_typescript:language_tsx",
        queries=("ecmascript", "typescript"),
        family="javascript",
        comment="//",
        tests=_SCRIPT_TESTS,
    ),
    _component("vue"),
    _component("svelte"),
    _unparsed("sql", "sql", comment="--"),
    _unparsed("yaml", "yaml yml", comment="#"),
    _unparsed("css", "css", comment="/*", comment_end=" */"),
    _unparsed("scss", "scss less", comment="//"),
    _unparsed("terraform", "tf tfvars hcl", comment="#"),
    _unparsed("kts", "kts", comment="//"),
    _unparsed("dockerfile", "dockerfile Dockerfile", comment="#"),
    _unparsed("schema", "proto prisma thrift fbs avdl smithy", comment="//", lenient=True),
    _unparsed("graphql", "graphql graphqls gql", comment="#", lenient=True),
    _unparsed("toml", "toml", comment="#", lenient=True),
    _unparsed("make", "mk mak just cmake", comment="#", lenient=True),
    _unparsed("jinja", "jinja jinja2 j2 njk twig", comment="{#", comment_end=" #}", lenient=True),
    _unparsed("handlebars", "hbs handlebars mustache", comment="{{!", comment_end=" }}", lenient=True),
    _unparsed("erb", "erb ejs", comment="<%#", comment_end=" %>", lenient=True),
    _unparsed("eex", "eex heex", comment="<%!--", comment_end=" --%>", lenient=True),
    _unparsed("jsp", "jsp", comment="<%--", comment_end=" --%>", lenient=True),
    _unparsed("gotemplate", "tmpl gotmpl gohtml tpl", comment="{{/*", comment_end=" */}}", lenient=True),
    _unparsed("liquid", "liquid", comment="{% #", comment_end=" %}", lenient=True),
    _unparsed("razor", "cshtml razor", comment="@*", comment_end=" *@", lenient=True),
    _unparsed("pug", "pug", comment="//-", lenient=True),
    _unparsed("haml", "haml", comment="-#", lenient=True),
    _page("html", "html htm", comment="<!--", comment_end=" -->"),
    _page("astro", "astro", comment="<!--", comment_end=" -->", lenient=True),
    _page("mdx", "mdx", comment="{/*", comment_end=" */}", lenient=True),
    Language(
        name="gherkin", extensions=("feature",), grammar="", queries=(), family="", comment="#", tests=("*.feature",)
    ),
    Language(
        name="ruby",
        extensions=("rb", "rake"),
        grammar="tree_sitter_ruby",
        queries=("ruby",),
        family="ruby",
        comment="#",
        tests=("spec/", "*_spec.rb", "*_test.rb", "step_definitions/", "features/support/"),
    ),
    Language(
        name="bash",
        extensions=("sh", "bash"),
        grammar="tree_sitter_bash",
        queries=("bash",),
        family="bash",
        comment="#",
        tests=("*_test.sh", "test_*.sh", "*_spec.sh"),
    ),
    Language(
        name="lua",
        extensions=("lua",),
        grammar="tree_sitter_lua",
        queries=("lua",),
        family="lua",
        comment="--",
        tests=("spec/", "*_spec.lua", "*_test.lua"),
    ),
    Language(
        name="elixir",
        extensions=("ex", "exs"),
        grammar=f"{BUNDLE}:elixir",
        queries=("elixir",),
        family="elixir",
        comment="#",
        tests=("*_test.exs",),
    ),
    Language(
        name="java",
        extensions=("java",),
        grammar="tree_sitter_java",
        queries=("java",),
        family="jvm",
        comment="//",
        tests=_JVM_TESTS,
    ),
    Language(
        name="kotlin",
        extensions=("kt",),
        grammar="tree_sitter_kotlin",
        queries=("kotlin",),
        family="jvm",
        comment="//",
        tests=_JVM_TESTS,
    ),
    Language(
        name="scala",
        extensions=("scala",),
        grammar=f"{BUNDLE}:scala",
        queries=("scala",),
        family="jvm",
        comment="//",
        tests=(*_JVM_TESTS, "*.test.scala"),
    ),
    Language(
        name="csharp",
        extensions=("cs",),
        grammar="tree_sitter_c_sharp",
        queries=("csharp",),
        family="csharp",
        comment="//",
        tests=("*Tests/", "*.Test/", "*Tests.cs"),
    ),
    Language(
        name="php",
        extensions=("php", "phtml"),
        grammar="tree_sitter_php:language_php",
        queries=("php",),
        family="php",
        comment="//",
        tests=("Tests/", "*Test.php", "*Cest.php", "features/bootstrap/"),
    ),
    Language(
        name="rust",
        extensions=("rs",),
        grammar="tree_sitter_rust",
        queries=("rust",),
        family="rust",
        comment="//",
        tests=("benches/", "fuzz_targets/", "tests.rs", "*_test.rs", "*_tests.rs"),
    ),
    Language(
        name="c", extensions=("c",), grammar="tree_sitter_c", queries=("c",), family="c", comment="//", tests=_C_TESTS
    ),
    # A `.h` file may hold either language, and the grammar of C++ reads both.
    Language(
        name="cpp",
        extensions=("cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "inl", "ipp", "tpp"),
        grammar="tree_sitter_cpp",
        queries=("c", "cpp"),
        family="c",
        comment="//",
        tests=_C_TESTS,
    ),
    Language(
        name="swift",
        extensions=("swift",),
        grammar="tree_sitter_swift",
        queries=("swift",),
        family="swift",
        comment="//",
        tests=("*Tests/", "*Tests.swift"),
    ),
    Language(
        name="go",
        extensions=("go",),
        grammar="tree_sitter_go",
        queries=("go",),
        family="go",
        comment="//",
        tests=("*_test.go", *_TEST_SUPPORT),
    ),
)


@cache
def folder_of_package(name: str) -> str:
    """Return where a package is installed, without importing it. The result is empty if it is not."""
    spec = PathFinder.find_spec(name)
    if spec and spec.origin and spec.submodule_search_locations:
        return spec.submodule_search_locations[0]
    return ""


def _is_installed(language: Language) -> bool:
    package = language.grammar.partition(":")[0]
    return package not in _EXTRA or bool(folder_of_package(package))


def _by_extension() -> dict[str, Language]:
    table: dict[str, Language] = {}
    for language in LANGUAGES:
        if _is_installed(language):
            table |= dict.fromkeys(language.extensions, language)
    return table


#: The languages that this installation can read.
BY_EXTENSION = _by_extension()
_BY_NAME = {
    **dict.fromkeys(("Dockerfile", "Containerfile"), BY_EXTENSION["dockerfile"]),
    **dict.fromkeys(("Makefile", "makefile", "GNUmakefile", "Justfile", "justfile", "Procfile"), BY_EXTENSION["mk"]),
}
PAGE_ENDINGS = tuple(f".{extension}" for extension, language in BY_EXTENSION.items() if language.is_page)


def language_of(path: str) -> Language | None:
    _, dot, extension = path.rpartition(".")
    if dot and extension in BY_EXTENSION:
        return BY_EXTENSION[extension]
    return language_by_name(path)


def language_by_name(path: str) -> Language | None:
    """Return the language of a file that is known by its name, such as `Makefile` or `Dockerfile.prod`."""
    if "file" not in path:
        return None
    return _BY_NAME.get(path.rpartition("/")[2].partition(".")[0])


def is_lenient(path: str) -> bool:
    """Return whether a wrong marker in a file only warns."""
    language = language_of(path)
    return language is not None and language.lenient


def bundler_settings(by_extension: Mapping[str, Sequence[str]]) -> list[str]:
    """Return the scripts that could be a bundler's settings. This runs on every commit, so it uses no regex."""
    settings = []
    for extension in ("js", "mjs", "cjs", "ts", "mts", "cts"):
        for path in by_extension.get(extension, ()):
            if "conf" in path or "webpack" in path or "vite" in path or "rollup" in path or "babelrc" in path:
                settings.append(path)
    return sorted(settings)
