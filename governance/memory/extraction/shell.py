"""Works out what a shell command was for, and whether it worked."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from governance.code import syntax
from governance.code.languages import LANGUAGES
from governance.memory.transcripts.events import ToolResult

_BASH = next(language for language in LANGUAGES if language.name == "bash")
#: The nodes that only join steps. An error is among them for lines that are not quite Bash, such as PowerShell.
_JOINING_NODES = ("list", "pipeline", "redirected_statement", "ERROR")
#: With a substitution or inline input, the line does not show what ran, or cannot be quoted on one line.
_OPAQUE_NODES = re.compile(r"command_substitution|heredoc_|herestring_")
_MAX_LENGTH = 300
_MAX_TYPED_LENGTH = 4 * _MAX_LENGTH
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
_TEST_PROGRAMS = "pytest|py.test|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|pest|ctest|bats"
_LINTERS = "ruff|flake8|pylint|black|eslint|prettier|biome|rubocop|golangci-lint|pre-commit"
#: Each purpose, with the programs that have it and the words for it in a task's or a script's name.
_PURPOSES = (
    ("run the tests", _TEST_PROGRAMS, "(?:next)?tests?|e2e|spec"),
    ("check the types", "mypy|pyright|tsc|vue-tsc", "typecheck|type-check"),
    ("lint or format the code", _LINTERS, "lint|clippy|vet|fmt|format"),
    ("run the database migrations", "alembic|flyway|dbmate|goose", "migrate|migrations?|makemigrations"),
    ("build the project", "build|cmake|ninja|meson|webpack|xcodebuild|msbuild", "build|compile|package|assemble"),
    ("build the docs", "mkdocs|sphinx-build", "docs"),
    ("run the checks", "", "check|verify|ci"),
    ("seed the database", "", "seeds?|loaddata"),
    ("generate code", "protoc", "generate|codegen"),
    ("install the dependencies", "", "install|sync|restore"),
)
_RUNS_OWN_TASK = re.compile(
    r"(?:(?:npm|pnpm|yarn|bun|mise|composer) run|deno task|make|just|task|rake) [a-z][\w:-]*(?: |$)"
)
#: From here on, a command's arguments choose the tests or the files of one piece of work.
_NARROWING = re.compile(
    r""" (?=(?:-- )?(?:(?:-k|-t|-g|-run|--grep|--test\w*|-Dtest)[ =]"""
    r"""|["']?[^\s&]+\.(?:py|[cm]?[jt]sx?|go|rb|rs|php)\b))"""
)
#: A runner given one of these changes the project, or runs something else.
_NOT_TASKS = frozenset({"add", "remove", "uninstall", "exec", "create", "init", "new"})
_INSTALLS_ALL = re.compile(r" -[er] |\s--\S+$")
_SETUP = re.compile(r"(?:export|source|\.|nvm use|conda activate) ")
_READ_ONLY = re.compile(
    r"(?:ls|cat|bat|head|tail|nl|sed -n|grep|egrep|rg|ag|find|fd|tree|pwd|echo|printf|which|wc|file|stat|true|sleep"
    r"|Get-\w+|ps|awk|jq|diff|git (?:status|diff|log|show|grep|ls-files|branch|blame|add|commit))(?:\s|$)"
)
_NOT_A_RUN = re.compile(
    r"\s(?:--version|--help|-h|--dry-run|--collect-only|--co|--list)(?:\s|$)|\s/tmp/"
    r"|^docker (?:compose )?(?:(?:re)?start|stop|kill|rm|logs|inspect|cp|pull|push) "
)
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


class CommandLine(NamedTuple):
    #: The first command of each pipeline, without redirections. A loop or a subshell is one step.
    steps: tuple[str, ...] = ()
    #: The folder that a leading `cd` goes to, which is no step.
    cd: str = ""
    #: Whether a pipe or a later step may hide an exit code.
    masked: bool = False

    @property
    def working_steps(self) -> list[str]:
        return [step for step in self.steps if not _READ_ONLY.match(step)]


@lru_cache(maxsize=256)
def parse(typed: str) -> CommandLine:
    """Return the steps of a command line. It has none if the line does not show what ran."""
    line = typed.replace("\\\n", " ").strip().removesuffix("|| true")
    if not line or len(line) > _MAX_TYPED_LENGTH or "||" in line or line.endswith("&"):
        return CommandLine()
    source = line.encode(errors="replace")
    root = syntax.parse(_BASH, source)
    if _OPAQUE_NODES.search(str(root)):
        return CommandLine()
    steps, cd = list(_steps(root, source)), ""
    while steps and steps[0].startswith("cd "):
        cd = posixpath.join(cd, " ".join(words_in(steps.pop(0))[1:]))
    return CommandLine(tuple(steps), cd, masked=any(sign in typed for sign in "|;\n"))


def _steps(node: Node, source: bytes) -> Iterator[str]:
    for child in node.named_children:
        is_piped_into = source[: child.start_byte].rstrip().endswith((b"|", b"|&"))
        if child.type in _JOINING_NODES:
            yield from _steps(child, source)
        elif child.type not in ("comment", "file_redirect") and not is_piped_into:
            yield source[child.start_byte : child.end_byte].decode()


def project_commands(line: CommandLine) -> dict[str, str]:
    """Return each command of a line with its purpose, or none unless all of them are the project's.

    A command keeps the steps that set up its environment, and loses the last arguments that choose tests or files.
    """
    commands, setup = {}, []
    for step in line.working_steps:
        if _SETUP.match(step):
            setup.append(step)
            continue
        purpose = _purpose_of(step)
        if not purpose or len(step) > _MAX_LENGTH or _NOT_A_RUN.search(step):
            return {}
        starts = (step[: narrowing.start()] for narrowing in _NARROWING.finditer(step))
        general = next((start for start in starts if _purpose_of(start) == purpose), step)
        commands[" && ".join([*setup, general])] = purpose
    return commands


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
    # A task is named by a script's own name, or by the first arguments of a script or a runner.
    names = [word for word in arguments[:_MAX_TASK_ARGUMENTS] if "/" not in word and "=" not in word]
    if ("/" in first or program.endswith((".sh", ".py", ".ps1"))) and not program.startswith("test_"):
        names.insert(0, program)
    elif program not in _RUNNERS:
        names = []
    installs_one_package = "install" in names and arguments[-1:] != ["install"] and not _INSTALLS_ALL.search(step)
    if _NOT_TASKS.intersection(names) or (installs_one_package and program in _RUNNERS):
        return ""
    tasks = ["install"] if step.startswith("npm ci") else [name for name in names if name != "run"]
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
    return "run a task of the project" if _RUNS_OWN_TASK.match(step) else ""


def worked(line: CommandLine, result: ToolResult) -> bool:
    """Return whether a command ended, and nothing shows that it failed."""
    output = _COLOUR.sub("", f"{result.text[:_OUTPUT_EDGE]}\n{result.text[-_OUTPUT_EDGE:]}")
    if result.unfinished or result.failed or _SURELY_FAILED.search(output):
        return False
    has_exit_code = result.failed is False and not line.masked
    return has_exit_code or not _ERROR.search(output)
