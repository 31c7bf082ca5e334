"""Goes around Typer for the plain forms of the commands that run all day: loading it takes longer than they do.

Anything else, from `--help` to a mistyped flag, is left to Typer.
"""

from collections.abc import Sequence

_CONTEXT_FLAGS = ("--step", "--story", "--path", "--task", "--format")


def shortcut(arguments: Sequence[str]) -> int | None:
    """Run the command if it has one of the plain forms, and return its exit code. Otherwise return None."""
    if not arguments:
        return None
    command, *rest = arguments
    if command == "hook" and "-h" not in rest and "--help" not in rest:
        from governance.cli.run_hook import run_hook

        return run_hook(rest)
    if command == "trace" and rest in ([], ["--staged"]):
        from governance.cli.run_trace import run_trace

        return run_trace(staged=bool(rest))
    if command == "context":
        return _context(rest)
    return None


def _context(words: Sequence[str]) -> int | None:
    flags = _values_by_flag(words, _CONTEXT_FLAGS)
    if flags is None or flags["--format"] not in ([], ["text"], ["json"]):
        return None
    if len(flags["--step"]) > 1 or len(flags["--task"]) > 1:
        return None
    from governance.cli.run_context import run_context
    from governance.context.query import BriefingRequest

    step = next(iter(flags["--step"]), None)
    request = BriefingRequest(step, stories=flags["--story"], paths=flags["--path"], task="".join(flags["--task"]))
    return run_context(request, "".join(flags["--format"]))


def _values_by_flag(words: Sequence[str], flags: Sequence[str]) -> dict[str, list[str]] | None:
    """Return the values of each flag, or None if the words are anything but these flags and their values."""
    if len(words) % 2:
        return None
    values: dict[str, list[str]] = {flag: [] for flag in flags}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        if flag not in values:
            return None
        values[flag].append(value)
    return values
