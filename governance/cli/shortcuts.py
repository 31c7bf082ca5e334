"""Goes around Typer for the plain forms of the commands that run all day: loading it takes longer than they do.

Anything else, from `--help` to a mistyped flag, is left to Typer.
"""

from collections.abc import Sequence


def shortcut(arguments: Sequence[str]) -> int | None:
    """The exit code, if the command was run."""
    command, *rest = arguments or ("",)
    if command == "hook" and not {"-h", "--help"} & set(rest):
        from governance.cli.run_hook import run_hook

        return run_hook(rest)
    if command == "trace" and rest in ([], ["--staged"]):
        from governance.cli.run_trace import run_trace

        return run_trace(staged=bool(rest))
    if command == "context" and (flags := _pairs(rest, "--step", "--story", "--path", "--task", "--format")):
        step, stories, paths, task, format = flags
        if format in ([], ["text"], ["json"]) and len(step) < 2 and len(task) < 2:
            from governance.cli.run_context import run_context
            from governance.context.query import BriefingRequest

            return run_context(BriefingRequest(next(iter(step), None), stories, paths, "".join(task)), "".join(format))
    return None


def _pairs(words: Sequence[str], *names: str) -> list[list[str]] | None:
    """The values of each flag, if the words are nothing but these flags and their values."""
    if len(words) % 2 or not set(words[::2]) <= set(names):
        return None
    return [[value for flag, value in zip(words[::2], words[1::2], strict=True) if flag == name] for name in names]
