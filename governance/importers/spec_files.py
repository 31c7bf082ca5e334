"""Which files in a folder are a spec tool's. The functions that pick them take an absolute path."""

import os
import posixpath
import re

SPEC_KIT_COMPANIONS = ("plan.md", "tasks.md", "data-model.md", "quickstart.md")
KIRO_COMPANIONS = ("design.md", "tasks.md", "research.md")
_CHANGE = re.compile(r"(?:^|.*/)openspec/changes/(?:archive/)?[^/]+(?=/)")


def is_spec_kit(path: str) -> bool:
    folder, name = posixpath.split(path)
    known = name.lower() in ("spec.md", "research.md", *SPEC_KIT_COMPANIONS)
    return known and "/openspec/specs/" not in path and "/openspec/changes/" not in path and _has(folder, "spec.md")


def is_openspec(path: str) -> bool:
    name = posixpath.basename(path).lower()
    return name == "spec.md" or ("/openspec/changes/" in path and name in ("proposal.md", "design.md", "tasks.md"))


def is_kiro(path: str) -> bool:
    folder, name = posixpath.split(path)
    known = name.lower() in ("requirements.md", "bugfix.md", *KIRO_COMPANIONS)
    return known and "/.kiro/settings/" not in path and ("/.kiro/specs/" in path or _has(folder, "requirements.md"))


def is_gherkin(path: str) -> bool:
    return path.lower().endswith(".feature")


def change_folder(path: str) -> str | None:
    """Return the folder of the OpenSpec change that holds a file, if one does."""
    match = _CHANGE.match(path)
    return match.group() if match else None


def _has(folder: str, name: str) -> bool:
    return name in map(str.lower, os.listdir(folder))
