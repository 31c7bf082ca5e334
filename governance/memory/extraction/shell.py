"""What a shell command was for, and whether it worked."""

import posixpath
import re
import shlex
from functools import lru_cache
from typing import NamedTuple

from governance.memory.transcripts.events import ToolResult

TESTS, LINT = "run the tests", "lint or format the code"
_LONGEST = 300
_STEP = re.compile(r"""(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|>&|&>|\|(?!\|)|[^"'\\;&|\n])+""")
_PIPE = re.compile(r"""((?:"[^"]*"|'[^']*'|[^|])*)(\|.*)?""", re.DOTALL)
_REDIRECTION = re.compile(r"\s+(?:\d?>&\d|[\d&]?>>? ?[\w./-]+)(?=\s|$)")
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
_SETUP = re.compile(r"(?:export|source|\.|nvm use|conda activate) ")
_LOOKING = re.compile(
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
    looking: bool = False
    #: A pipe or a later step hides its exit code.
    masked: bool = False


def parse(typed: str) -> ShellCommand:
    typed = typed.replace("\\\n", " ").strip()
    return _parse(typed) if len(typed) <= 4 * _LONGEST else ShellCommand("")


@lru_cache(maxsize=1024)
def _parse(typed: str) -> ShellCommand:
    if re.search(r"<<|\$\(|`|&$", typed):
        return ShellCommand("")
    steps = [step.strip() for step in _STEP.findall(typed) if step.strip() and not step.strip().startswith("#")]
    cd = ""
    while steps and steps[0].startswith("cd "):
        cd = posixpath.join(cd, " ".join(words_in(steps.pop(0))[1:]))
    if all(_LOOKING.match(step) and not re.search(r"(?<!2)>", step) for step in steps):
        return ShellCommand(" && ".join(steps), cd, looking=True)
    bare = [_REDIRECTION.sub("", _PIPE.sub(r"\1", step, count=1)).strip() for step in steps]
    kept = [step for step in bare if not _LOOKING.match(step)]
    work = [_purpose(step) for step in kept if not _SETUP.match(step)]
    masked = bool(re.search(r"[|;\n]", re.sub(r""""[^"]*"|'[^']*'""", "", typed)))
    text = " && ".join(kept)
    if len(text) > _LONGEST or "||" in typed.removesuffix("|| true"):
        return ShellCommand("")
    program, purpose = work[-1] if work else ("", "")
    sound = all(purpose for _, purpose in work) and not _NOT_A_RUN.search(text)
    return ShellCommand(text, cd, program, purpose if sound else "", masked=masked)


def words_in(step: str) -> list[str]:
    try:
        return shlex.split(step) if _QUOTING.search(step) else step.split()
    except ValueError:
        return step.split()


def _purpose(step: str) -> tuple[str, str]:
    first, *rest = words_in(_WRAPPERS.sub("", step, count=1)) or [""]
    program = posixpath.basename(first)
    script = not program.startswith("test_") and ("/" in first or re.search(r"\.(?:sh|py|ps1)$", program))
    names = [word for word in rest[:4] if "/" not in word and "=" not in word] if program in _RUNNERS or script else []
    names = [*([program] if script else []), *names]
    if {"add", "remove", "uninstall", "exec", "create", "init", "new"} & set(names):
        return program, ""
    for purpose, programs, _ in _PURPOSES:
        known = set(programs.split("|")) - {""}
        # `build` is a program of Python's, but as a runner's first word it is the name of a task.
        if program in known or set(names[:1]) & (known - {"build"}):
            return program, purpose
    for name in names:
        for purpose, _, tasks in _PURPOSES:
            if re.search(rf"(?:^|[:_.-])(?:{tasks})(?:$|[:_.-])", name):
                one_package = name == "install" and rest[-1] != name and not re.search(r" -[er] |\s--\S+$", step)
                return program, "" if one_package else purpose
    return program, "build the project" if program == "make" and not names else ""


def worked(command: ShellCommand, result: ToolResult) -> bool | None:
    """None if the transcript leaves it open."""
    output = _ends(result.text)
    if result.unfinished:
        return None
    if result.failed or _SURELY_FAILED.search(output):
        return False
    if result.failed is False and not command.masked:
        return True
    if _ERROR.search(output) or "Traceback (most" in output:
        return False
    is_doubtful = command.masked or re.search(r"(?i)fail|denied|timed out", output)
    return True if _PASSED.search(output) or not is_doubtful else None


def error_in(output: str) -> str:
    """The line that names the error: a traceback's last, or else the first."""
    output = _ends(output)
    lines = [line.strip() for line in output.split("\n") if len(line) < 1000 and _ERROR.search(line)]
    lines = [line for line in lines if not re.search(r"(?i)exit code|ERROR collecting|^_+ |^=+ |^raise ", line)]
    return re.sub(r"^E\s+", "", lines[-1 if "Traceback (most" in output else 0]) if lines else ""


def _ends(output: str) -> str:
    if len(output) > 8000:
        output = output[:4000].rpartition("\n")[0] + "\n" + output[-4000:].partition("\n")[2]
    return _COLOUR.sub("", output)
