"""`gov spec draft`: writes the next batch of unclaimed surfaces as a worksheet."""

import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, zip_longest
from typing import Any

from governance.adoption.exercising import ProposedTest, tests_by_handler
from governance.adoption.exports import handlers_with_exports
from governance.adoption.grouping import group
from governance.adoption.handlers import EXPORT, Handler, handlers_of
from governance.adoption.likeness import likeness_of
from governance.adoption.model import Draft
from governance.adoption.naming import GroupNames, Ids, scenario_id
from governance.adoption.vocabulary import Vocabulary
from governance.adoption.worksheet import PLACEHOLDER, Entry, Worksheet, is_placeholder, render
from governance.code.surfaces.model import PROGRAM
from governance.errors import GovError, Refused, UsageError
from governance.records.kinds import FOLDERS, folder_of
from governance.records.model import ROOT
from governance.repo.files import refuse_link_out, write_output
from governance.reuse.catalogue import Catalogue
from governance.reuse.symbols import Symbol
from governance.session.state import Session, State
from governance.settings import SETTINGS_FILE
from governance.trace.analysis import Analysis, analyse
from governance.util.progress import Progress
from governance.util.tokens import tokens_in

#: A story gets a scenario for each handler that has a test, within these bounds.
_MIN_SCENARIOS, _MAX_SCENARIOS = 2, 5
_MAX_HINTS = 3
#: The most tokens that are lost by counting a goal apart from the header.
_ROUNDING = 2
_SUMMARY_TAG = re.compile(r"@[Ss]ummary (.+?)(?= @\w|$)")


# @story draft-specs
def draft(
    session: Session,
    typed_path: str | None,
    output: str | None,
    budget: int,
    *,
    exports: bool = False,
    progress: Progress | None = None,
) -> Draft:
    analysis = analyse(session, progress)
    folder = _folder(session, analysis.state, typed_path)
    if output:
        _check_output(session, analysis.state, output)
    handlers = handlers_with_exports(analysis, handlers_of(analysis), folder, always=exports)
    unclaimed = [handler for handler in handlers if handler.is_unclaimed and handler.is_in(folder)]
    goals = _batch(_Proposer(analysis, handlers, unclaimed, progress).goals(), budget) if unclaimed else []
    text = render(goals)
    if output:
        write_output(session.repository, output, text.encode(errors="backslashreplace"))

    surfaces = [surface for goal in goals for story in goal["stories"] for surface in story["surfaces"]]
    listed = sum(1 + len(surface.get("also", ())) for surface in surfaces)
    notes = []
    if any(handler.kind == EXPORT for handler in unclaimed):
        notes.append("public exports stand in for surfaces")
    if SETTINGS_FILE not in analysis.state.snapshot.files:
        notes.append("run `gov init` first, or the code that gets no story will be drift")
    left = sum(len(handler.names) for handler in unclaimed) - listed
    return Draft(goals, text, surfaces=listed, left=left, path=output, notes=notes)


def _folder(session: Session, state: State, typed: str | None) -> str:
    folder = session.repository.relative(typed) if typed else ""
    if folder and not any(f"{path}/".startswith(f"{folder}/") for path in state.snapshot.files):
        raise UsageError(f"the repository has no file or folder `{folder}`", "give one that git does not ignore")
    return folder


def _check_output(session: Session, state: State, output: str) -> None:
    """Refuse a file that would be read as a record, or that holds anything which would be lost."""
    refuse_link_out(session.repository, output)
    if session.repository.holds(os.path.realpath(output)):
        path = session.repository.relative(output)
        workspaces = (ROOT, *state.records.workspaces)
        folders = tuple(f"{folder_of(kind, home, state.settings)}/" for kind in FOLDERS for home in workspaces)
        if path.startswith(folders):
            raise UsageError(f"{output} would be read as a record", "name a file outside the folders of records")
    if not os.path.exists(output) or (os.path.isfile(output) and not os.path.getsize(output)):
        return
    try:
        stories = Worksheet(output).stories()
    except GovError:
        raise Refused(f"{output} exists, and is not a valid worksheet", "delete it, or name another file") from None
    known = {story.id.casefold() for story in state.records.stories}
    for story in stories:
        if not is_placeholder(story.get("want", "")) and story["id"].rpartition(":")[2].casefold() not in known:
            message = f"{output} holds the story `{story['id']}`, which is filled in and not applied"
            raise Refused(message, f"run `gov spec apply {output}` first, or delete the file")


def _batch(proposed: Iterator[Entry], budget: int) -> list[Entry]:
    """Return the first goals that fit the budget. Only a goal that is too large by itself is cut."""
    goals: list[Entry] = []
    header = size = tokens_in(render([]))
    for goal in proposed:
        size += tokens_in(render([goal])) - header + _ROUNDING
        if size <= budget:
            goals.append(goal)
            continue
        if goals:
            break
        stories = list(goal["stories"])
        while len(stories) > 1 and tokens_in(render([{**goal, "stories": stories}])) > budget:
            stories.pop()
        return [{**goal, "stories": stories}]
    return goals


class _Proposer:
    """Makes the worksheet's entries for the unclaimed handlers."""

    def __init__(
        self, analysis: Analysis, handlers: Sequence[Handler], unclaimed: Sequence[Handler], progress: Progress | None
    ) -> None:
        records = analysis.state.records
        vocabulary = Vocabulary(unclaimed)
        self._groups = group(unclaimed, likeness_of(unclaimed, vocabulary, analysis.coverage.graph))
        self._names = GroupNames(unclaimed, vocabulary)
        self._goal_ids = Ids(goal.id for goal in records.goals)
        self._story_ids = Ids(story.id for story in records.stories)
        self._tests = tests_by_handler(analysis, handlers, progress)
        self._catalogue = Catalogue(analysis.sources, records.workspace_of, {ROOT, *records.workspaces}, progress)
        self._stories_in_file: dict[str, list[str]] = defaultdict(list)
        for entrance in analysis.surfaces.entrances:
            if analysis.surfaces.claims(entrance):
                stories = analysis.surfaces.stories(entrance)
                self._stories_in_file[entrance.handler_file] += [story.full_id for story in stories]

    def goals(self) -> Iterator[Entry]:
        """Yield the largest goals first. Programs come last, since one that starts the product uses all of it."""

        def order(goal: list[list[Handler]]) -> int:
            return -sum(handler.kind != PROGRAM for story in goal for handler in story)

        for stories in sorted(self._groups, key=order):
            id = self._goal_ids.first_free(self._names.choices(list(chain.from_iterable(stories))))
            largest_first = sorted(stories, key=len, reverse=True)
            yield {"id": id, "goal": PLACEHOLDER, "stories": list(map(self._story, largest_first))}

    def _story(self, handlers: Sequence[Handler]) -> Entry:
        near = Counter(id for handler in handlers for id in self._stories_in_file.get(handler.path, ()))
        chosen, others = self._tests_of(handlers)
        ids = Ids()
        scenarios = [
            {"id": ids.first_free([scenario_id(test.name)]), "test": f"{test.path}:{test.name}", "then": PLACEHOLDER}
            for test in chosen
        ]
        story = {
            "id": self._story_ids.first_free(self._names.choices(handlers)),
            "as": PLACEHOLDER,
            "want": PLACEHOLDER,
            "near": _commonest(near),
            "surfaces": list(map(self._surface, handlers)),
            "scenarios": scenarios,
            "other_tests": _commonest(Counter(test.path for test in others)),
        }
        return _without_empty(story)

    def _surface(self, handler: Handler) -> Entry:
        symbols = self._catalogue.symbols(handler.path) if handler.symbol else []
        doc = next((_doc_of(symbol) for symbol in symbols if symbol.symbol == handler.symbol), "")
        return _without_empty({"name": handler.name, "at": handler.at, "also": list(handler.names[1:]), "doc": doc})

    def _tests_of(self, handlers: Sequence[Handler]) -> tuple[list[ProposedTest], list[ProposedTest]]:
        """Return the tests to propose as scenarios, each handler's best first, and the rest."""
        tested = [self._tests[handler] for handler in handlers if handler in self._tests]
        tested.sort(key=len, reverse=True)
        in_turn = [test for turn in zip_longest(*tested) for test in turn if test]
        count = max(_MIN_SCENARIOS, min(len(tested), _MAX_SCENARIOS))
        return sorted(in_turn[:count], key=lambda test: (test.path, test.line)), in_turn[count:]


def _doc_of(symbol: Symbol) -> str:
    """Return what a handler's documentation says. An OpenAPI summary is preferred, and a bare name says nothing."""
    tagged = _SUMMARY_TAG.search(symbol.doc)
    if tagged:
        return tagged[1]
    rest = symbol.summary.removeprefix(symbol.name).split()
    return symbol.summary if len(rest) > 1 and not symbol.summary.startswith("@") else ""


def _commonest(counts: Counter[str]) -> list[str]:
    return [name for name, _ in counts.most_common(_MAX_HINTS)]


def _without_empty(entry: dict[str, Any]) -> Entry:
    return {key: value for key, value in entry.items() if value}
