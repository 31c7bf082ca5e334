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

LANGUAGES = (
    Language(
        "python",
        ("py", "pyw"),
        "tree_sitter_python",
        ("python",),
        "python",
        "#",
        ("test_*.py", "*_test.py", "tests.py", "conftest.py", "features/steps/"),
        quotes_types=True,
    ),
    Language(
        "javascript",
        ("js", "jsx", "mjs", "cjs"),
        "tree_sitter_javascript",
        ("ecmascript", "javascript"),
        "javascript",
        "//",
        _SCRIPT_TESTS,
    ),
    Language(
        "typescript",
        ("ts", "mts", "cts"),
        "tree_sitter_typescript:language_typescript",
        ("ecmascript", "typescript"),
        "javascript",
        "//",
        _SCRIPT_TESTS,
    ),
    Language(
        "tsx",
        ("tsx",),
        "tree_sitter_typescript:language_tsx",
        ("ecmascript", "typescript"),
        "javascript",
        "//",
        _SCRIPT_TESTS,
    ),
    *(
        Language(
            name,
            (name,),
            "tree_sitter_typescript:language_typescript",
            ("ecmascript", "typescript"),
            "javascript",
            "//",
            _SCRIPT_TESTS,
            in_markup=True,
        )
        for name in ("vue", "svelte")
    ),
    *(
        # Without a grammar only comments are read, as code/comments.py describes them.
        Language(name, tuple(extensions.split()), "", (), "", opener, (), comment_end=closer)
        for name, extensions, opener, closer in (
            ("sql", "sql", "--", ""),
            ("yaml", "yaml yml", "#", ""),
            ("css", "css", "/*", " */"),
            ("scss", "scss less", "//", ""),
            ("terraform", "tf tfvars hcl", "#", ""),
            ("kts", "kts", "//", ""),
            ("dockerfile", "dockerfile Dockerfile", "#", ""),
        )
    ),
    *(
        Language(name, tuple(extensions.split()), "", (), "", opener, (), comment_end=closer, lenient=True)
        for name, extensions, opener, closer in (
            ("schema", "proto prisma thrift fbs avdl smithy", "//", ""),
            ("graphql", "graphql graphqls gql", "#", ""),
            ("toml", "toml", "#", ""),
            ("make", "mk mak just cmake", "#", ""),
            ("jinja", "jinja jinja2 j2 njk twig", "{#", " #}"),
            ("handlebars", "hbs handlebars mustache", "{{!", " }}"),
            ("erb", "erb ejs", "<%#", " %>"),
            ("eex", "eex heex", "<%!--", " --%>"),
            ("jsp", "jsp", "<%--", " --%>"),
            ("gotemplate", "tmpl gotmpl gohtml tpl", "{{/*", " */}}"),
            ("liquid", "liquid", "{% #", " %}"),
            ("razor", "cshtml razor", "@*", " *@"),
            ("pug", "pug", "//-", ""),
            ("haml", "haml", "-#", ""),
        )
    ),
    Language("html", ("html", "htm"), "", (), "javascript", "<!--", (), comment_end=" -->", is_page=True),
    Language("astro", ("astro",), "", (), "javascript", "<!--", (), comment_end=" -->", is_page=True, lenient=True),
    Language("mdx", ("mdx",), "", (), "javascript", "{/*", (), comment_end=" */}", is_page=True, lenient=True),
    Language("gherkin", ("feature",), "", (), "", "#", ("*.feature",)),
    Language(
        "ruby",
        ("rb", "rake"),
        "tree_sitter_ruby",
        ("ruby",),
        "ruby",
        "#",
        ("spec/", "*_spec.rb", "*_test.rb", "step_definitions/", "features/support/"),
    ),
    Language(
        "bash", ("sh", "bash"), "tree_sitter_bash", ("bash",), "bash", "#", ("*_test.sh", "test_*.sh", "*_spec.sh")
    ),
    Language("lua", ("lua",), "tree_sitter_lua", ("lua",), "lua", "--", ("spec/", "*_spec.lua", "*_test.lua")),
    Language("elixir", ("ex", "exs"), f"{BUNDLE}:elixir", ("elixir",), "elixir", "#", ("*_test.exs",)),
    Language("java", ("java",), "tree_sitter_java", ("java",), "jvm", "//", _JVM_TESTS),
    Language("kotlin", ("kt",), "tree_sitter_kotlin", ("kotlin",), "jvm", "//", _JVM_TESTS),
    Language("scala", ("scala",), f"{BUNDLE}:scala", ("scala",), "jvm", "//", (*_JVM_TESTS, "*.test.scala")),
    Language(
        "csharp", ("cs",), "tree_sitter_c_sharp", ("csharp",), "csharp", "//", ("*Tests/", "*.Test/", "*Tests.cs")
    ),
    Language(
        "php",
        ("php", "phtml"),
        "tree_sitter_php:language_php",
        ("php",),
        "php",
        "//",
        ("Tests/", "*Test.php", "*Cest.php", "features/bootstrap/"),
    ),
    Language(
        "rust",
        ("rs",),
        "tree_sitter_rust",
        ("rust",),
        "rust",
        "//",
        ("benches/", "fuzz_targets/", "tests.rs", "*_test.rs", "*_tests.rs"),
    ),
    Language("c", ("c",), "tree_sitter_c", ("c",), "c", "//", _C_TESTS),
    # A `.h` file may hold either language, and the grammar of C++ reads both.
    Language(
        "cpp",
        ("cc", "cpp", "cxx", "h", "hh", "hpp", "hxx", "inl", "ipp", "tpp"),
        "tree_sitter_cpp",
        ("c", "cpp"),
        "c",
        "//",
        _C_TESTS,
    ),
    Language("swift", ("swift",), "tree_sitter_swift", ("swift",), "swift", "//", ("*Tests/", "*Tests.swift")),
    Language("go", ("go",), "tree_sitter_go", ("go",), "go", "//", ("*_test.go", *_TEST_SUPPORT)),
)


@cache
def folder_of_package(name: str) -> str:
    """Where a package is installed, found without importing it. Empty if it is not."""
    spec = PathFinder.find_spec(name)
    return spec.submodule_search_locations[0] if spec and spec.origin and spec.submodule_search_locations else ""


#: The languages that this installation can read.
BY_EXTENSION = {
    extension: language
    for language in LANGUAGES
    if (package := language.grammar.partition(":")[0]) not in _EXTRA or folder_of_package(package)
    for extension in language.extensions
}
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
    scripts = (
        path for extension in ("js", "mjs", "cjs", "ts", "mts", "cts") for path in by_extension.get(extension, ())
    )
    return sorted(p for p in scripts if "conf" in p or "webpack" in p or "vite" in p or "rollup" in p or "babelrc" in p)
