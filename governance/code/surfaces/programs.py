"""The names under which a repository's command-line programs are installed."""

import re
from functools import cache

from governance.code.paths import ancestors, folder_of, join
from governance.code.sources import Sources

#: For each manifest, the section that lists programs, and one of its entries with a name and a target.
_SECTIONS = {
    "pyproject.toml": (
        r"(?ms)^\[(?:project|tool\.poetry)\.scripts\]$(.*?)(?=^\[|\Z)",
        r"""(?m)^["']?([\w.-]+)["']?\s*=\s*["']([\w.]+)""",
    ),
    "setup.py": (r"(?s)console_scripts(.{0,500})", r"([\w.-]+)\s*=\s*([\w.]+):"),
    "setup.cfg": (r"(?s)console_scripts\s*=(.{0,500})", r"([\w.-]+)\s*=\s*([\w.]+):"),
    "package.json": (r'"bin"\s*:\s*\{([^}]*)\}', r'"([\w.-]+)"\s*:\s*"([^"]+)"'),
    "Cargo.toml": (r"(?ms)^\[package\]$(.*?)(?=^\[|\Z)", r'(?m)^name\s*=\s*"([\w.-]+)"()'),
}


class Programs:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._around = cache(self._programs_around)

    def started_by(self, path: str) -> str:
        """Return the name of the program whose entry point is in a Python file, or nothing."""
        module = "/" + path.removesuffix(".py").removesuffix("/__init__")
        named = (
            name for name, target in self._around(folder_of(path)) if module.endswith("/" + target.replace(".", "/"))
        )
        return next(named, "")

    def nearest(self, path: str) -> str:
        """Return the name of the only program of a file's package, or else the file's own name."""
        programs = self._around(folder_of(path))
        return programs[0][0] if len(programs) == 1 else path.rpartition("/")[2].partition(".")[0]

    def _programs_around(self, folder: str) -> list[tuple[str, str]]:
        """Return the name and the target of each program in the nearest manifest that lists any."""
        for home in ancestors(folder):
            for name, (section, entry) in _SECTIONS.items():
                if join(home, name) not in self._sources.snapshot.files:
                    continue
                ((_, content),) = self._sources.sources([join(home, name)])
                listed = re.search(section, content.decode())
                if listed and (programs := re.findall(entry, listed[1])):
                    return programs
        return []
