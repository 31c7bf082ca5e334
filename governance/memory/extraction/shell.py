"""Works out what a shell command was for, and whether it worked."""

import posixpath
import re
import shlex
from functools import lru_cache
from typing import NamedTuple

from governance.memory.transcripts.events import ToolResult

TESTS = "run the tests"
_MAX_LENGTH = 300
_MAX_TYPED_LENGTH = 4 * _MAX_LENGTH
#: How many of a runner's or a script's arguments may name its task.
_MAX_TASK_ARGUMENTS = 4
#: How many characters are read at each end of a long output.
_OUTPUT_EDGE = 4000
_WRAPPERS = re.compile(
    r"""(?:(?:\w+=(?:"[^"]*"|'[^']*'|\S*)|env|time|sudo|timeout \S+|npx(?: -y)?|bunx|uvx|(?:ba|z)?sh"""
    r"|(?:uv|poetry|pipenv|pdm|hatch|rye|pixi) run(?: --(?:with|extra|group|python) \S+| --\S+)*"
    r"|bundle exec|pnpm(?: (?:--filter|-F|-C) \S+)? exec"
    r"|docker[ -]compose (?:run|exec)(?: -\S+)* \S+|\S*python[\d.]*(?:\.exe)?(?: -m)?|php)\s+)*"
)
_RUNNERS = {
    *("make", "just", "task", "npm", "pnpm", "yarn", "bun", "deno", "cargo", "go", "mvn", "mvnw", "gradle", "gradlew"),
    *("dotnet", "mix", "rake", "rails", "composer", "swift", "bazel", "sbt", "flutter", "dart", "zig", "manage.py"),
    *("artisan", "turbo", "nx", "uv", "poetry", "pip", "pip3", "bundle", "prisma", "playwright", "next", "vite"),
    *("docker", "node", "django-admin", "drizzle-kit", "knex", "diesel", "sqlx", "mise", "moon", "mage", "poe"),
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
        "lint or format the code",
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
#: The purpose of a project's own task or script whose name says nothing.
OWN_TASK = "run a task of the project"
_RUNS_OWN_TASK = re.compile(
    r"(?:(?:npm|pnpm|yarn|bun|mise|composer) run|deno task|make|just|task|rake) [a-z][\w:-]*(?: |$)"
)
#: From here on, a command's arguments choose the tests or the files of one piece of work.
_NARROWING = re.compile(
    r""" (?:-- )?(?:(?:-k|-t|-g|-run|--grep|--test\w*|-Dtest)[ =]"""
    r"""|["']?[^\s&]+\.(?:py|[cm]?[jt]sx?|go|rb|rs|php)\b)[^&]*$"""
)
#: A runner given one of these changes the project, or runs something else.
_NOT_TASKS = frozenset({"add", "remove", "uninstall", "exec", "create", "init", "new"})
_INSTALLS_ALL = re.compile(r" -[er] |\s--\S+$")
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
    r"|Connection refused|\bE(?:CONNREFUSED|ADDRINUSE|NOENT|ACCES)\b|is not (?:set|recognized)|Traceback \(most"
)
_QUOTING = re.compile(r"""["'\\]""")
_COLOUR = re.compile(r"\x1b\[[0-9;]*[A-Za-z]")


class ShellCommand(NamedTuple):
    #: Without a leading `cd`, and without what only trims or redirects the output.
    text: str
    cd: str = ""
    #: Empty unless every step is a project command.
    purpose: str = ""
    #: It changes nothing, and is not worth remembering.
    read_only: bool = False
    #: A pipe or a later step hides its exit code.
    masked: bool = False


#: A command that could not be understood.
_UNKNOWN = ShellCommand(text="")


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
    purposes = [_purpose_of(command) for command in commands if not _SETUP.match(command)]
    is_project_command = purposes and all(purposes) and not _NOT_A_RUN.search(text)
    return ShellCommand(text, cd=cd, purpose=purposes[-1] if is_project_command else "", masked=line.masked)


def general_form(command: ShellCommand) -> str:
    """Return a project command without the last arguments that narrow it to some tests or files."""
    for space in re.finditer(" ", command.text):
        start = command.text[: space.start()]
        if _NARROWING.match(command.text, space.start()) and parse(start).purpose == command.purpose:
            return start
    return command.text


def words_in(step: str) -> list[str]:
    """Return a step's words, without their quotes."""
    try:
        return shlex.split(step) if _QUOTING.search(step) else step.split()
    except ValueError:
        return step.split()


def _purpose_of(step: str) -> str:
    """Return what a step is run for, or an empty string if it is no project command."""
    step = _WRAPPERS.sub("", step, count=1)
    first, *arguments = words_in(step) or [""]
    program = posixpath.basename(first)
    names = _task_names(first, arguments)
    installs_one_package = "install" in names and arguments[-1:] != ["install"] and not _INSTALLS_ALL.search(step)
    if _NOT_TASKS.intersection(names) or (installs_one_package and program in _RUNNERS):
        return ""
    tasks = [name for name in names if name != "run"]
    for purpose, programs, _ in _PURPOSES:
        known = set(programs.split("|")) - {""}
        # `build` is a program of Python's, but as a runner's first word it is the name of a task.
        if program in known or (tasks and tasks[0] in known - {"build"}):
            return purpose
    for name in tasks:
        for purpose, _, words in _PURPOSES:
            if re.search(rf"(?:^|[:_.-])(?:{words})(?:$|[:_.-])", name):
                return purpose
    if program == "make" and not names:
        return "build the project"
    return OWN_TASK if _RUNS_OWN_TASK.match(step) else ""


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


def worked(command: ShellCommand, result: ToolResult) -> bool:
    """Return whether a command ended, and nothing shows that it failed."""
    output = _COLOUR.sub("", f"{result.text[:_OUTPUT_EDGE]}\n{result.text[-_OUTPUT_EDGE:]}")
    if result.unfinished or result.failed or _SURELY_FAILED.search(output):
        return False
    has_exit_code = result.failed is False and not command.masked
    return has_exit_code or not _ERROR.search(output)
