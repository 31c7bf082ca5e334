"""The entry point, and the one boundary between failures and exit codes."""

# The rest is imported inside `run`, where Ctrl-C is expected.
import gc
import io
import os
import sys
from collections.abc import Sequence
from types import TracebackType

from governance.errors import GovError

FAILED = 2
BUG = 3
INTERRUPTED = 130
PIPE_CLOSED = 141


# @story scriptable, plain-failures
def main() -> None:
    # A run builds large graphs and then exits, so collecting them is wasted time.
    gc.disable()
    sys.excepthook = _quiet_if_interrupted
    _prepare_streams()
    code = run(sys.argv[1:])
    _drop_unwritable_output()
    gc.freeze()  # Spares the last collection too.
    sys.exit(code)


def run(arguments: Sequence[str]) -> int:
    """Run one command and return its exit code."""
    try:
        code = _dispatch(list(arguments))
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return PIPE_CLOSED
    except Exception as error:
        # Python wraps an interrupt that comes while a class is made or an extension is loaded.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            return INTERRUPTED
        return _reported(error)
    return code


def _reported(error: Exception) -> int:
    from governance.cli.output import note

    if isinstance(error, GovError):
        message, help, code = error.message, error.help, error.exit_code
    elif isinstance(error, OSError):
        message = ": ".join(str(part) for part in (error.filename, error.strerror or error) if part)
        help, code = "check the disk's space, the permissions and where the output goes; then run it again", FAILED
    else:
        message = f"a bug in gov: {type(error).__name__}: {error}"
        help, code = "run again with GOV_DEBUG=1 for the traceback, and please report it", BUG
    _log_for_hook(message)
    if code == BUG and os.environ.get("GOV_DEBUG"):
        raise error
    note(f"error: {message}" + (f"\n  help: {help}" if help else ""))
    return code


def _quiet_if_interrupted(kind: type[BaseException], error: BaseException, traceback: TracebackType | None) -> None:
    """For a second Ctrl-C, or one that comes while a failure is reported."""
    if not issubclass(kind, KeyboardInterrupt):
        sys.__excepthook__(kind, error, traceback)


def _prepare_streams() -> None:
    """A stream that was closed becomes the null device, or else the next file to be opened would take its number."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python would try it again on its way out, complain, and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        except ValueError:
            continue


def _log_for_hook(message: str) -> None:
    if agent := os.environ.get("GOV_HOOK_AGENT"):
        from governance.repo.repository import discover
        from governance.session.journal import log_failure

        log_failure(discover(), agent, f"in the background: {message}")


def _dispatch(arguments: list[str]) -> int:
    from governance.cli.shortcuts import shortcut

    if (code := shortcut(arguments)) is not None:
        return code

    from governance.cli.commands import application

    try:
        application()(args=arguments, prog_name="gov")
    except SystemExit as stop:
        return stop.code if isinstance(stop.code, int) else 0
    return 0
