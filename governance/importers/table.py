"""The table of importers. Each is a module with a `convert` function."""

from collections.abc import Callable
from importlib import import_module
from typing import NamedTuple

from governance.errors import UsageError
from governance.findings import did_you_mean
from governance.importers.model import Convert
from governance.importers.rule_files import is_instructions
from governance.importers.spec_files import is_gherkin, is_kiro, is_openspec, is_spec_kit


class Importer(NamedTuple):
    module: str
    #: The endings of the files that it reads, in lower case.
    endings: tuple[str, ...]
    #: Picks its files in a folder, such as a repository's root, in which most files are something else.
    finds: Callable[[str], bool] | None = None
    #: The files that belong with one that was imported, from that file's folder.
    siblings: tuple[str, ...] = ()

    def load(self) -> Convert:
        convert: Convert = import_module(f"governance.importers.{self.module}").convert
        return convert


IMPORTERS = {
    "adr": Importer("adr", (".md", ".markdown", ".mdx"), siblings=("*.md",)),
    "gherkin": Importer("gherkin", (".feature",), is_gherkin, ("*.feature",)),
    "kiro": Importer("kiro", (".md",), is_kiro, ("../*/requirements.md", "../*/bugfix.md")),
    "lessons": Importer("lessons", (".md", ".markdown", ".txt")),
    "openspec": Importer("openspec", (".md",), is_openspec, ("../*/spec.md",)),
    "rules": Importer("rules", (".md", ".mdc", ".markdown", ".txt", "rules"), is_instructions),
    "spec-kit": Importer("spec_kit", (".md",), is_spec_kit, ("../*/spec.md",)),
}


def importer_of(kind: str) -> Importer:
    if kind not in IMPORTERS:
        help = did_you_mean(kind, sorted(IMPORTERS)) or f"the kinds are: {', '.join(IMPORTERS)}"
        raise UsageError(f"cannot import `{kind}`", help)
    return IMPORTERS[kind]
