"""Works out what a shell command was for, and whether it worked."""

import posixpath
import re
import shlex
from functools import lru_cache
from typing import NamedTuple

from governance.memory.transcripts.events import ToolResult

TESTS, LINT = "run the tests", "lint or format the code"
_MAX_LENGTH = 300
_MAX_TYPED_LENGTH = 4 * _MAX_LENGTH
#: How many of a runner's or a script's arguments may name its task.
_MAX_TASK_ARGUMENTS = 4
#: How many characters are read at each end of a long output.
_OUTPUT_EDGE = 4000
_WRAPPERS = re.compile(
    r"""(?:(?:\w+=(?:"[^"]*"|'[^']*'|\S*)|env|time|sudo|timeout \S+|npx(?: -y)?|bunx|uvx|(?:ba|z)?sh"""
    r"|(?:uv|poetry|pipenv|pdm|hatch|rye|pixi) run(?: --(?:with|extra|group|python) \S+| --\S+)*|(?:bundle|pnpm) exec"
    r"|docker[ -]compose (?:run|exec)(?: -\S+)* \S+|\S*python[\d.]*(?:\.exe)?(?: -m)?|php)\s+)*"
)
_RUNNERS = {
    *("make", "just", "task", "npm", "pnpm", "yarn", "bun", "deno", "cargo", "go", "mvn", "mvnw", "gradle", "gradlew"),
    *("dotnet", "mix", "rake", "rails", "composer", "swift", "bazel", "sbt", "flutter", "dart", "zig", "manage.py"),
    *("artisan", "turbo", "nx", "uv", "poetry", "pip", "pip3", "bundle", "prisma", "playwright", "next", "vite"),
    *("docker", "node", "django-admin", "drizzle-kit", "knex", "diesel", "sqlx"),
}
#: Each purpose, with the programs that have it and the words for it in a task's or a script's name.
_PURPOSES = (
    (
        TESTS,
        "pytest|py.test|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|pest|ctest|bats",
        "(?:next)?tests?|e2e|spec",
    ),
    ("check the types", "mypy|pyright|tsc|vue-tsc", "typecheck|type-check"),
    (
        LINT,
        "ruff|flake8|pylint|black|eslint|prettier|biome|rubocop|golangci-lint|pre-commit",
        "lint|clippy|vet|fmt|format",
    ),
    ("run the database migrations", "alembic|flyway|dbmate|goose", "migrate|migrations?|makemigrations"),
    ("build the project", "build|cmake|ninja|meson|webpack|xcodebuild|msbuild", "build|compile|package|assemble"),
    ("build the docs", "mkdocs|sphinx-build", "docs"),
    ("run the checks", "", "check|verify"),
    ("seed the database", "", "seeds?|loaddata"),
    ("generate code", "protoc", "generate|codegen"),
    ("install the dependencies", "", "install|sync|ci|restore"),
)
#: A runner given one of these changes the project, or runs something else.
_NOT_TASKS = frozenset({"add", "remove", "uninstall", "exec", "create", "init", "new"})
_WRITES_OUTPUT = re.compile(r"(?<!2)>")
_SETUP = re.compile(r"(?:export|source|\.|nvm use|conda activate) ")
_READ_ONLY = re.compile(
    r"(?:ls|cat|bat|head|tail|nl|sed -n|grep|egrep|rg|ag|find|fd|tree|pwd|echo|printf|which|wc|file|stat|true|sleep"
    r"|Get-\w+|ps|awk|jq|diff|git (?:status|diff|log|show|grep|ls-files|branch|blame|add|commit))(?:\s|$)"
)
_NOT_A_RUN = re.compile(r"\s(?:--version|--help|-h|--dry-run|--collect-only|--co|--list)(?:\s|$)|\s/tmp/")
_SURELY_FAILED = re.compile(
    r"\b[1-9]\d* (?:failed|failing|failures?)\b|^(?:FAILED|FAIL)\b|command not found|no tests ran|^npm (?:ERR!|error)"
    r"|^make.*\*\*\*|BUILD FAIL|(?:Found|=) [1-9]\d* errors?\b(?! \(\d+ fixed, 0)|ELIFECYCLE|\berror TS\d",
    re.MULTILINE,
)
_ERROR = re.compile(
    r"\b[A-Z]\w*(?:Error|Exception)\b(?::| \[)|^\W*(?i:error|fatal|panic)\b(?!s)|: (?:fatal )?error\b|command not found"
    r"|: not found|No such file|No module named|Cannot find|Permission denied|No rule to make|[Mm]issing script"
    r"|Connection refused|\bE(?:CONNREFUSED|ADDRINUSE|NOENT|ACCES)\b|is not (?:set|recognized)|ImproperlyConfigured"
)
_NAMES_NO_ERROR = re.compile(r"(?i)exit code|ERROR collecting|^_+ |^=+ |^raise ")
_PASSED = re.compile(r"(?i)\bpass(?:ed|ing)?\b|\bok\b|success|\bbuilt\b|\bfinished\b|\bdone\b|no (?:issues|errors)|✓")
_QUOTING = re.compile(r"""["'\\]""")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class ShellCommand(NamedTuple):
    #: Without a leading `cd`, and without what only trims or redirects the output.
    text: str
    cd: str = ""
    program: str = ""
    purpose: str = ""
    #: It changes nothing, and is not worth remembering.
    read_only: bool = False
    #: A pipe or a later step hides its exit code.
    masked: bool = False


#: A command that could not be understood.
_UNKNOWN = ShellCommand(text="")


class _Work(NamedTuple):
    program: str
    #: Empty if it is not known.
    purpose: str = ""


def parse(typed: str) -> ShellCommand:
    """Return what a command line does. The result's text is empty if the line could not be understood."""
    typed = typed.replace("\\\n", " ").strip()
    if not typed or len(typed) > _MAX_TYPED_LENGTH:
        return _UNKNOWN
    return _parse(typed)


@lru_cache(maxsize=1024)
def _parse(typed: str) -> ShellCommand:
    # Imported here, so that tree-sitter loads only when there is a command to split.
    from governance.memory.extraction.shell_steps import split

    line = split(typed)
    if line is None:
        return _UNKNOWN
    # After any `||` but a final `|| true`, nothing shows which side ran.
    allowed_fallbacks = 1 if typed.endswith("|| true") else 0
    if line.fallbacks > allowed_fallbacks:
        return _UNKNOWN

    steps = list(line.steps)
    cd = ""
    while steps and steps[0].text.startswith("cd "):
        _, *folder = words_in(steps.pop(0).text)
        cd = posixpath.join(cd, " ".join(folder))
    if all(_READ_ONLY.match(step.text) and not _WRITES_OUTPUT.search(step.text) for step in steps):
        return ShellCommand(" && ".join(step.text for step in steps), cd=cd, read_only=True)

    commands = [step.command for step in steps if not _READ_ONLY.match(step.command)]
    text = " && ".join(commands)
    if len(text) > _MAX_LENGTH:
        return _UNKNOWN
    result = ShellCommand(text, cd=cd, masked=line.masked)
    works = [_work_of(command) for command in commands if not _SETUP.match(command)]
    if not works:
        return result
    last = works[-1]
    if all(work.purpose for work in works) and not _NOT_A_RUN.search(text):
        return result._replace(program=last.program, purpose=last.purpose)
    return result._replace(program=last.program)


def words_in(step: str) -> list[str]:
    """Return a step's words, without their quotes."""
    try:
        return shlex.split(step) if _QUOTING.search(step) else step.split()
    except ValueError:
        return step.split()


def _work_of(step: str) -> _Work:
    """Return the program that a step runs, and what for."""
    first, *arguments = words_in(_WRAPPERS.sub("", step, count=1)) or [""]
    program = posixpath.basename(first)
    names = _task_names(first, arguments)
    if _NOT_TASKS.intersection(names):
        return _Work(program)
    for purpose, programs, _ in _PURPOSES:
        known = set(programs.split("|")) - {""}
        # `build` is a program of Python's, but as a runner's first word it is the name of a task.
        if program in known or (names and names[0] in known - {"build"}):
            return _Work(program, purpose)
    for name in names:
        for purpose, _, tasks in _PURPOSES:
            if not re.search(rf"(?:^|[:_.-])(?:{tasks})(?:$|[:_.-])", name):
                continue
            installs_one_package = (
                name == "install" and arguments[-1] != name and not re.search(r" -[er] |\s--\S+$", step)
            )
            if installs_one_package:
                return _Work(program)
            return _Work(program, purpose)
    if program == "make" and not names:
        return _Work(program, "build the project")
    return _Work(program)


def _task_names(executable: str, arguments: list[str]) -> list[str]:
    """Return the words that may name a task: a script's own name, and the first arguments of a script or a runner."""
    program = posixpath.basename(executable)
    names = [word for word in arguments[:_MAX_TASK_ARGUMENTS] if "/" not in word and "=" not in word]
    is_script = "/" in executable or program.endswith((".sh", ".py", ".ps1"))
    if is_script and not program.startswith("test_"):
        return [program, *names]
    if program in _RUNNERS:
        return names
    return []


def worked(command: ShellCommand, result: ToolResult) -> bool | None:
    """Return whether a command succeeded, or None if the transcript leaves that open."""
    output = _trimmed(result.text)
    if result.unfinished:
        return None
    if result.failed or _SURELY_FAILED.search(output):
        return False
    if result.failed is False and not command.masked:
        return True
    if _ERROR.search(output) or "Traceback (most" in output:
        return False
    is_doubtful = command.masked or re.search(r"(?i)fail|denied|timed out", output)
    if is_doubtful and not _PASSED.search(output):
        return None
    return True


def error_in(output: str) -> str:
    """Return the line that names the error: a traceback's last, or else the first."""
    output = _trimmed(output)
    lines = [line.strip() for line in output.split("\n") if len(line) < 1000 and _ERROR.search(line)]
    lines = [line for line in lines if not _NAMES_NO_ERROR.search(line)]
    if not lines:
        return ""
    line = lines[-1] if "Traceback (most" in output else lines[0]
    return re.sub(r"^E\s+", "", line)


def _trimmed(output: str) -> str:
    """Return an output without colours and, if it is long, without its middle."""
    if len(output) > 2 * _OUTPUT_EDGE:
        head = output[:_OUTPUT_EDGE].rpartition("\n")[0]
        tail = output[-_OUTPUT_EDGE:].partition("\n")[2]
        output = f"{head}\n{tail}"
    return _COLOUR.sub("", output)
