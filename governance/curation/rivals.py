"""Choices of which a project takes one: tools for the same job, opposite values, and different numbers."""

import re
from functools import cache
from itertools import pairwise
from typing import NamedTuple

#: The words for a job, and the tools that do it. A `+` stands for a space, and `|` joins the names of one tool.
_TOOLS = {
    "install package dependency manager manage script": ("npm yarn pnpm bun", "pip uv poetry pipenv conda pdm"),
    "test testing framework runner suite": (
        "jest vitest jasmine ava", "pytest unittest nose", "rspec minitest", "junit testng", "xunit nunit mstest",
    ),
    "test testing e2e browser framework": ("playwright cypress selenium puppeteer",),
    "format formatter style python": ("black ruff yapf autopep8", "prettier biome dprint"),
    "lint linter style": ("eslint biome oxlint tslint", "ruff flake8 pylint", "rubocop standardrb"),
    "type check checker": ("mypy pyright pyre",),
    "build bundle bundler": ("webpack vite parcel rspack", "maven gradle"),
    "schema validate validation input": ("zod yup joi valibot", "pydantic marshmallow"),
    "http request client api fetch": ("axios ky superagent", "httpx aiohttp urllib3"),
    "fetch data query server state": ("swr|useswr react+query|tanstack+query|usequery rtk+query",),
    "state manage management global store": ("redux zustand mobx jotai recoil", "pinia vuex"),
    "style css component layout": ("tailwind|tailwindcss css+modules styled-components bootstrap",),
    "ui component library interface build": ("shadcn material+ui|mui chakra antd|ant+design mantine",),
    "icon library": ("lucide|lucide-react heroicons font+awesome react-icons",),
    "form state handle": ("formik react-hook-form|react+hook+form",),
    "date time format handle library": ("moment.js|momentjs dayjs|day.js date-fns luxon",),
    "orm database query access": ("prisma drizzle typeorm sequelize knex", "sqlalchemy peewee", "gorm sqlx sqlc"),
    "log logger logging": ("winston pino bunyan", "structlog loguru", "logrus zerolog slog", "log4j logback"),
    "cli command line parse argument build": ("argparse typer docopt", "yargs oclif"),
    "web framework application backend api server build": (
        "django flask fastapi rails laravel spring+boot", "express.js|expressjs fastify koa hono nestjs",
    ),
    "background job task queue worker": ("sidekiq resque delayed+job good+job", "celery dramatiq huey"),
    "send email mail": ("sendgrid mailgun postmark mailchimp",),
    "dependency update": ("dependabot renovate",),
    "ci pipeline build": ("github+actions circleci jenkins travis gitlab+ci",),
    "deploy host application production provider cloud": (
        "heroku vercel netlify fly.io kubernetes|aks|eks|gke", "aws|amazon+web gcp|google+cloud azure",
    ),
    "infrastructure provision": ("terraform pulumi cloudformation",),
    "database data store": ("postgres|postgresql mysql|mariadb mongodb|mongo dynamodb",),
    "license licence work project": ("mit apache gpl|gplv3 agpl bsd cc0",),
    "name naming case": ("camelcase pascalcase snake_case kebab-case",),
    "indent indentation": ("tabs spaces",),
    "export module": ("named+export|named+exports default+export|default+exports",),
    "import path": ("relative+import|relative+imports absolute+import|absolute+imports",),
    "string": ("single+quotes double+quotes",),
    "hash password": ("bcrypt argon2|argon2id scrypt pbkdf2",),
    "route routing": ("pages+router app+router",),
    "paginate pagination": ("cursor+pagination|cursor-based|keyset offset+pagination|offset-based",),
    "delete row record": ("soft+delete|soft+deleted|soft+deletes hard+delete|hard+deleted|hard+deletes",),
    "component react": ("class+component|class+components functional+components|function+components",),
}  # fmt: skip
#: Ordinary words, which are rivals only where the rest of two sentences is alike.
_VALUES = (
    "rebase squash merge", "rest graphql grpc", "sync|synchronous|synchronously async|asynchronous|asynchronously",
    "absolute relative", "before|first after|afterwards|last", "include exclude", "allow|accept deny|reject",
    "uppercase lowercase", "singular plural", "server|server-side|rsc client|client-side", "utc local",
    "keep|preserve|retain strip|delete|discard", "soft hard", "interfaces types", "top|beginning bottom",
    "brief|short|concise|terse|minimal|sparingly long|detailed|verbose|extensive|generously|liberally",
    "small large|big", "every|all|full|entire|whole sparingly|partial|parts|subset",
    "same|single|together|merge|combine own|separate|separately|split", "explicit|explicitly implicit|implicitly",
    "mobile-first desktop-first", "mutable immutable", "eager|eagerly lazy|lazily",
    "manual|manually automatic|automatically", "cascade restrict", "ascending descending", "past present|imperative",
    "english french german spanish portuguese japanese chinese korean", "json yaml toml xml", "mock|mocks|mocked real",
    "uuid|uuids ulid|ulids auto-increment|auto-incrementing|serial|sequential|integer|integers",
    "cursor|cursors offset", "cents|integer|integers float|floats decimal|decimals",
    "cookie|cookies localstorage sessionstorage redis", "exact|pin|pinned caret|range|ranges",
    "beside|alongside|colocate|co-locate|next+to separate|top-level", "thin fat", "monorepo multirepo|polyrepo",
    "monolith microservices", "polling|poll websocket|websockets|webhooks", "optimistic pessimistic",
    "enable|enabled off", "shallow|flat deep|nested", "redis memcached", "sqlite postgres|postgresql mysql",
)  # fmt: skip
#: Parts of a project that may each have their own way.
_PLACES = (
    "unit integration e2e|end-to-end", "production|prod development|dev staging",
    "frontend|front-end backend|back-end", "public private", "ios android",
    "python typescript|javascript golang rust java ruby markdown yaml sql css", "internal external",
)  # fmt: skip
_WORD = re.compile(r"\w+(?:[.-]\w+)*")
_NUMBER_WORDS = {"once": "1", "twice": "2", "one": "1", "two": "2", "three": "3", "four": "4", "five": "5", "ten": "10"}
#: A number that is no part of a name and numbers no step, with its unit if others could stand in for that.
_AMOUNT = re.compile(
    rf"(?<![\w.`/#-])(?<!step )(?<!phase )(?<!option )(\d+(?:\.\d+)*|(?:{'|'.join(_NUMBER_WORDS)})\b)(?![\d.]*[`/)])"
    r"( (?:second|minute|hour|day|week|month|year)|)"
)
_VERSION = re.compile(
    r"\b(python|node|java|ruby|php|react|vue|angular|rails|django|postgres)(?:\.js|ql)? v?(\d+(?:\.\d+)?)"
)
_PREFIXED = re.compile(r"\b(?:is|are|be) (?:un|non-?|ir)(\w{5,})$")


class Rivalry(NamedTuple):
    #: The rival choices that two texts name.
    choices: str
    #: The words for the job, if the choices are tools.
    job: str = ""


class _Group(NamedTuple):
    job: str
    members: str


def rivalries(one: str, other: str) -> list[Rivalry]:
    """Return each way in which two texts name different members of one group, and none in common."""
    found = []
    first, second = choices_in(one), choices_in(other)
    for group in sorted(first.keys() & second.keys()):
        if first[group].isdisjoint(second[group]):
            words = " ".join(first[group] | second[group])
            if group.members in ("durations", "counts"):
                words += " " + " ".join(_NUMBER_WORDS)
            found.append(Rivalry(re.sub(r"[|+]", " ", words), group.job))
    for own, others in ((one, other), (other, one)):
        negated = _PREFIXED.search(own)  # "is irreversible" against "is reversible"
        if negated and others.endswith(f" {negated[1]}"):
            found.append(Rivalry(f"{negated[0]} {negated[1]}"))
    return found


def are_apart(one: str, other: str) -> bool:
    """Return whether two texts speak of different parts of a project, such as unit tests and integration tests."""
    both = zip(_places_in(one), _places_in(other), strict=True)
    return any(own and others and own.isdisjoint(others) for own, others in both)


@cache
def _places_in(text: str) -> list[set[str]]:
    """Return, for each group of places, the members that a text names."""
    words = set(_WORD.findall(text.lower()))
    return [{place for place in places.split() if words.intersection(place.split("|"))} for places in _PLACES]


@cache
def choices_in(text: str) -> dict[_Group, set[str]]:
    """Return the members of each group that a text names. Numbers are a group too."""
    lower = text.lower()
    words = _WORD.findall(lower)
    parts = re.findall(r"\w+", lower)
    choices: dict[_Group, set[str]] = {}
    for name in (*words, *parts, *map("+".join, pairwise(parts))):
        for group, member in _index().get(name, ()):
            choices.setdefault(group, set()).add(member)
    for name, version in _VERSION.findall(lower):
        choices.setdefault(_Group(f"{name} version compatible support", "versions"), set()).add(version)
    for number, unit in _AMOUNT.findall(lower):
        group = _Group("", "durations" if unit else "counts")
        choices.setdefault(group, set()).add(_NUMBER_WORDS.get(number, number) + unit)
    return choices


@cache
def _index() -> dict[str, list[tuple[_Group, str]]]:
    """Return the groups that each name is in, each with the member that it names."""
    groups = [_Group(job, members) for job, lists in _TOOLS.items() for members in lists]
    groups += [_Group("", members) for members in _VALUES]
    index: dict[str, list[tuple[_Group, str]]] = {}
    for group in groups:
        for member in group.members.split():
            for name in member.split("|"):
                index.setdefault(name, []).append((group, member))
    return index
