"""The languages that a detector may name. ast-grep panics on any other, so only this table reaches it."""

from typing import NamedTuple

#: Code around a fragment, with `%` where the fragment goes.
_BARE = "%"
_SCRIPT = (_BARE, "try {} %", "class A { % }", "a = { % }")
_C = ("void f() { %; }", "void f() { try {} % }", _BARE, "class A { % };")
# In a class's body, a `catch` clause would read as a constructor.
_CLASSES = ("class A { void f() { %; } }", "class A { void f() { try {} % } }", "class A { % }", _BARE)


class Grammar(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    aliases: tuple[str, ...] = ()
    #: Where a fragment may stand, the likeliest first. Alone, Go's `a.b(c)` is a cast and C's `a(b)` a declaration.
    contexts: tuple[str, ...] = (_BARE,)


GRAMMARS = (
    Grammar("bash", ("sh", "bash", "zsh", "ksh", "bats"), ("shell",)),
    Grammar("c", ("c", "h"), (), _C),
    Grammar("cpp", ("cpp", "cc", "cxx", "hpp", "hh", "hxx", "h", "cu", "ino"), ("c++",), _C),
    Grammar("csharp", ("cs",), ("c#", "c-sharp"), _CLASSES),
    Grammar("css", ("css", "scss"), (), (_BARE, "a { % }", "a { b: %; }")),
    Grammar("dart", ("dart",), (), ("void f() { %; }", _BARE, "class A { % }")),
    Grammar("elixir", ("ex", "exs")),
    Grammar("go", ("go",), ("golang",), ("func f() {\n%\n}\n", "%\n")),
    Grammar("haskell", ("hs",), (), ("f = %", _BARE)),
    Grammar("hcl", ("hcl", "tf", "tfvars"), ("terraform",), (_BARE, "a = %")),
    Grammar("html", ("html", "htm", "xhtml")),
    Grammar("java", ("java",), (), (*_CLASSES, "% class A {}")),
    Grammar("javascript", ("js", "jsx", "mjs", "cjs"), ("node", "ecmascript"), _SCRIPT),
    Grammar("json", ("json",), (), (_BARE, "{ % }")),
    Grammar("kotlin", ("kt", "kts"), (), (_BARE, "fun f() {\n%\n}", "fun f() { try {} %\n}")),
    Grammar("lua", ("lua",), (), (_BARE, "a = %")),
    Grammar("markdown", ("md", "markdown")),
    Grammar("nix", ("nix",), (), (_BARE, "{ % }")),
    Grammar("php", ("php", "phtml"), (), ("<?php %;", "<?php class A { % }", "<?php try {} %", _BARE)),
    Grammar("python", ("py", "pyi", "pyw"), ("python3",), (_BARE, "try: pass\n%", "%\ndef f(): pass", "f(%)")),
    Grammar("ruby", ("rb", "rake", "gemspec"), (), (_BARE, "begin\n%\nend")),
    Grammar("rust", ("rs",), (), (_BARE, "fn f() { %; }")),
    Grammar("scala", ("scala", "sc", "sbt"), (), (_BARE, "def f = { % }")),
    Grammar("solidity", ("sol",), (), ("contract A { function f() { %; } }", "contract A { % }", _BARE)),
    Grammar("swift", ("swift",)),
    Grammar("tsx", ("tsx",), (), _SCRIPT),
    Grammar("typescript", ("ts", "mts", "cts"), (), _SCRIPT),
    Grammar("yaml", ("yaml", "yml")),
    Grammar("zig", ("zig",), (), ("fn f() void { %; }", _BARE)),
)
BY_NAME = {grammar.name: grammar for grammar in GRAMMARS}
BY_EXTENSION = {extension: grammar for grammar in reversed(GRAMMARS) for extension in grammar.extensions}
_SPELLINGS = BY_EXTENSION | {name: grammar for grammar in GRAMMARS for name in (grammar.name, *grammar.aliases)}

#: How a line comment opens in files that have no grammar. A `regex` may name these as its language.
LINE_COMMENTS = {
    "sql": "--",
    **dict.fromkeys(("toml", "ini", "cfg", "conf", "env", "properties", "r", "pl", "ps1", "graphql"), "#"),
    **dict.fromkeys(("dockerfile", "makefile"), "#"),
    **dict.fromkeys(("proto", "groovy", "gradle", "vue", "svelte", "less"), "//"),
}


def grammars_named(language: str) -> tuple[Grammar, ...]:
    grammar = _SPELLINGS.get(language)
    if grammar is None:
        return ()
    return (grammar, BY_NAME["tsx"]) if grammar.name == "typescript" else (grammar,)


def extensions_named(language: str) -> frozenset[str]:
    named = frozenset(extension for grammar in grammars_named(language) for extension in grammar.extensions)
    return named or frozenset({language} & LINE_COMMENTS.keys())


def extension_of(path: str) -> str:
    """Return a path's extension in lower case. Dockerfile and Makefile are their own extensions."""
    _, _, name = path.lower().rpartition("/")
    _, dot, extension = name.rpartition(".")
    if dot or name in ("dockerfile", "makefile"):
        return extension
    return ""
