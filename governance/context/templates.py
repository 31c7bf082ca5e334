"""Renders a briefing's parts from Jinja2 templates: gov's own, or a repository's in a sandbox."""

import os
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any

from governance.repo.cache import Cache, key_of
from governance.repo.snapshot import Snapshot
from governance.repo.symlinks import DEAD_END, follow
from governance.settings import STATE_FOLDER
from governance.util.encoding import decode
from governance.util.words import one_line

if TYPE_CHECKING:
    from jinja2 import Environment, Template

_BUILT_IN = os.path.join(os.path.dirname(__file__), "templates")
_MAX_CHARACTERS = 2_000_000
_MAX_ITERATIONS = 200_000


class Templates:
    """Loads and renders templates. `clean` is applied to every value that a template prints."""

    def __init__(self, snapshot: Snapshot, cache: Cache, clean: Callable[[str], str]) -> None:
        self._snapshot = snapshot
        self._cache = cache
        self._clean = clean
        self._loaded: dict[str, Template] = {}
        self._iterations = 0
        #: For each of the repository's templates that failed, a line that says so.
        self.faults: dict[str, str] = {}

    def render(self, name: str, values: Mapping[str, Any]) -> str:
        path = f"{STATE_FOLDER}/templates/{name}.md.j2"
        if path in self._snapshot.files and path not in self.faults:
            try:
                return self._run(path, lambda: self._repository_source(path), values)
            except Exception as error:  # A template can raise anything, and advice must not fail.
                line = f":{error.lineno}" if hasattr(error, "lineno") else ""
                self.faults[path] = f"{path}{line} failed, so the built-in one was used: {one_line(str(error))}"
        return self._run(name, lambda: _built_in_source(name), values)

    def step_prompt(self, step: str, like: str, text: str, values: Mapping[str, Any]) -> str:
        """Return the prompt for a step.

        It comes from the repository's template for the step, or else the workflow's text, or else the built-in
        template for the step, or else a template for the step that it is like.
        """
        if text and f"{STATE_FOLDER}/templates/steps/{step}.md.j2" not in self._snapshot.files:
            return Rendered(self._clean(text).strip())
        return Rendered(self.render(f"steps/{step}", values) or self.render(f"steps/{like}", values))

    def _repository_source(self, path: str) -> str:
        target = follow(self._snapshot, path)
        if target is None:
            raise ValueError(DEAD_END)
        return decode(self._snapshot.read(target)).clean

    def _run(self, key: str, source: Callable[[], str], values: Mapping[str, Any]) -> str:
        if key not in self._loaded:
            self._loaded[key] = self._compiled(source())
        pieces = []
        size = 0
        self._iterations = 0
        for piece in self._loaded[key].generate(values):
            pieces.append(piece)
            size += len(piece)
            if size > _MAX_CHARACTERS:
                raise OverflowError("it prints too much")
        return "".join(pieces).strip("\n")

    def _compiled(self, source: str) -> "Template":
        import jinja2

        key = key_of(source, jinja2.__version__)
        code = self._cache.get("template", key)
        if code is None:
            code = self._environment.compile(source)
            self._cache.put("template", key, code)
        return jinja2.Template.from_code(self._environment, code, self._environment.make_globals(None))

    @cached_property
    def _environment(self) -> "Environment":
        from jinja2 import StrictUndefined
        from jinja2.sandbox import ImmutableSandboxedEnvironment

        environment = ImmutableSandboxedEnvironment(
            trim_blocks=True, lstrip_blocks=True, undefined=StrictUndefined, finalize=self._printed
        )
        environment.intercepted_binops = frozenset(("*", "**"))
        environment.binop_table |= {"*": _product, "**": _power}
        environment.globals["range"] = self._range
        return environment

    def _printed(self, value: object) -> str:
        """Return a value as a template prints it.

        Each line after the first is quoted, so that it cannot pass for a heading or another record.
        """
        if isinstance(value, Rendered):
            return value
        lines = self._clean(str(value)).strip("\n").splitlines()
        return "\n  > ".join(line.rstrip() for line in lines)

    def _range(self, *bounds: int) -> range:
        span = range(*bounds)
        self._iterations += len(span) + 1
        if self._iterations > _MAX_ITERATIONS:
            raise OverflowError("it loops too long")
        return span


class Rendered(str):
    """Text that has been through a template already."""


def _built_in_source(name: str) -> str:
    try:
        with open(os.path.join(_BUILT_IN, f"{name}.md.j2"), encoding="utf-8") as file:
            return file.read()
    except FileNotFoundError:  # A step of the repository's own.
        return ""


def _product(left: Any, right: Any) -> Any:
    if _magnitude(left) * _magnitude(right) > _MAX_CHARACTERS:
        raise OverflowError("it multiplies too much")
    return left * right


def _magnitude(operand: Any) -> Any:
    return len(operand) if hasattr(operand, "__len__") else abs(operand)


def _power(*_: object) -> None:
    raise OverflowError("`**` is not available")
