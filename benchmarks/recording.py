"""Does `gov decide` refuse only the same debate? Decisions are recorded one by one, and then debates return.

Usage: python benchmarks/recording.py [--fitted] [FOLDER]

The short decisions are in benchmarks/short_decisions. FOLDER adds real ones: it has the subfolders `fitted` and
`held_out`, with a folder for each project that holds adr/*.md. `--fitted` leaves the held-out projects unseen.

Each project is recorded in its own order through the command's use case. For the figures by size, each decision meets a
seeded draw of the others, in memory.
"""

import random
import shutil
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

from recording_cases import SHORT_DECISIONS, Case, Project, adr_project, short_project
from support import make_repository, temporary_folder

from governance.decisions import commands
from governance.decisions.asking import ask
from governance.decisions.related import Related
from governance.decisions.rivals import RivalFinder
from governance.records.model import ROOT, Decision
from governance.records.records import Records
from governance.session.search_engine import open_engine
from governance.session.state import Session

MAX_REFUSED = 0.05
MIN_STOPPED = {"hybrid": 0.80, "lexical": 0.55}
#: How many decisions are recorded already. None is all of the project's others.
SIZES = (2, 5, 10, None)


class Recorder:
    """A repository in which decisions are proposed."""

    def __init__(self, root: Path, mode: str) -> None:
        self.root = root
        root.mkdir()
        (root / "gov.yaml").write_text(f"search: {{mode: {'lexical' if mode == 'lexical' else 'auto'}}}\n")
        make_repository(root)
        self._session = Session(root)
        request = commands.DecisionRequest({"question": "warm up"}, workspace=".")
        if commands.search(self._session, request, commands.Callbacks(announce=print)).search.mode != mode:
            sys.exit("install the `semantic` extra, and let `gov decide` download its model")
        self._engine = open_engine(self._session.work_tree())

    def in_order(self, cases: Sequence[Case]) -> Iterator[bool]:
        """Record the decisions, and yield whether each was refused. One that was is then declared distinct."""
        for case in cases:
            request = commands.DecisionRequest(fields(case), id=case.id, workspace=".")
            refused_for = commands.record(self._session, request, commands.Callbacks()).unanswered
            if refused_for:
                request = request._replace(distinct_from=[decision.id for decision in refused_for])
                commands.record(self._session, request, commands.Callbacks())
            yield bool(refused_for)
        shutil.rmtree(self.root / "decisions")

    def refusals(self, case: Case, recorded: Sequence[Case]) -> list[str]:
        """Return the IDs of the records for which a decision would be refused."""
        return [rival.decision.id for rival in self._rivals(case, recorded) if rival.close]

    def doubts(self, case: Case, recorded: Sequence[Case]) -> list[str]:
        """Return the ID of the record that is pointed out after a decision is accepted, if there is one."""
        return [rival.decision.id for rival in self._rivals(case, recorded)[:1] if not rival.close]

    def close_matches(self, query: str, recorded: Sequence[Case]) -> list[str]:
        """Return the IDs of the records that a search marks as close."""
        search = ask(self._engine, records_of(recorded), ROOT, query, commands.DEFAULT_LIMIT)
        return [result.decision.id for result in search.results if result.close]

    def _rivals(self, case: Case, recorded: Sequence[Case]) -> list[Related]:
        finder = RivalFinder(self._engine, records_of(recorded), ROOT)
        return finder.rivals(Decision("", ROOT, "", fields(case), places={}))


def records_of(cases: Sequence[Case]) -> Records:
    records = Records()
    for case in cases:
        records.decisions.append(Decision(case.id, ROOT, case.id, fields(case), places={}))
        records.files_read["decision", ROOT][case.id] = repr(case)
    return records


def fields(case: Case) -> dict[str, object]:
    return commands.fields_of(case.question, case.recommendation, case.wrong, status=None, context="", paths=())


def trials(recorder: Recorder, project: Project) -> Iterator[tuple[str, bool]]:
    """Yield the name of a figure, and whether one decision was refused. A debate counts only for its own record."""
    chance = random.Random(project.name)
    for was_refused in list(recorder.in_order(project.distinct))[1:]:
        yield "refused in order", was_refused
    for size in SIZES:
        if size and size >= len(project.distinct):
            continue
        for case in project.distinct:
            others = [other for other in project.distinct if other is not case]
            yield f"refused {size}", bool(recorder.refusals(case, chance.sample(others, size or len(others))))
        for case in project.returning:
            (settled,) = (old for old in project.distinct if old.id == case.id)
            others = [other for other in project.distinct if other is not settled]
            recorded = [settled, *chance.sample(others, size - 1 if size else len(others))]
            yield f"stopped {size}", case.id in recorder.refusals(case, recorded)
    for position, case in enumerate(project.distinct[1:], 1):
        yield "doubted", bool(recorder.doubts(case, project.distinct[:position]))
        yield "new question", bool(recorder.close_matches(case.question, project.distinct[:position]))
    for case in project.returning:
        yield "pointed out", case.id in recorder.doubts(case, project.distinct)
        yield "old question", case.id in recorder.close_matches(case.question, project.distinct)
        proposal = f"{case.question} {case.recommendation}"
        yield "old proposal", case.id in recorder.close_matches(proposal, project.distinct)
    for case in project.restated:
        yield "restated", case.id in recorder.refusals(case, project.distinct)


class Tally:
    def __init__(self) -> None:
        self.refused: Counter[str] = Counter()
        self.tried: Counter[str] = Counter()

    def add(self, figure: str, was_refused: bool) -> None:
        self.refused[figure] += was_refused
        self.tried[figure] += 1

    def shares(self, kind: str) -> list[float]:
        figures = [f"{kind} {size}" for size in SIZES]
        return [self.refused[figure] / self.tried[figure] for figure in figures if self.tried[figure]]

    def line(self) -> str:
        def count(figure: str) -> str:
            return f"{self.refused[figure]:3} of {self.tried[figure]:<3}"

        refused = " ".join(f"{share:5.1%}" for share in self.shares("refused"))
        stopped = " ".join(f"{share:4.0%}" for share in self.shares("stopped"))
        text = f"refused in order {count('refused in order')}  by size {refused}  doubted {count('doubted')}"
        if stopped:
            text += f"   stopped {count('stopped None')}  by size {stopped}   restated {count('restated')}"
            text += f"   pointed out {count('pointed out')}"
            for figure in ("new question", "old question", "old proposal"):
                text += f"   {figure} close {count(figure)}"
        return text


def projects_of(part: str, real: Path | None) -> Iterator[tuple[str, Project]]:
    """Yield the projects of one part of the data, each with its group. A name such as `shop-de` gives a language."""
    for file in sorted((SHORT_DECISIONS / part).glob("*.txt")):
        yield "other languages" if "-" in file.stem else "English", short_project(file)
    for folder in sorted(real.glob(f"{part}/*/adr")) if real else ():
        yield "real ADRs", adr_project(folder.parent)


def main(parts: Sequence[str], real: Path | None) -> int:
    met = True
    with temporary_folder() as folder:
        recorders = {mode: Recorder(folder / mode, mode) for mode in MIN_STOPPED}
        for part in parts:
            projects = list(projects_of(part, real))
            for mode, recorder in recorders.items():
                print(f"\n{part}, {mode}; the sizes are 2, 5, 10 and all the others")
                groups: dict[str, Tally] = defaultdict(Tally)
                for group, project in projects:
                    own = Tally()
                    for figure, was_refused in trials(recorder, project):
                        for tally in (own, groups[group], groups["all"]):
                            tally.add(figure, was_refused)
                    print(f"  {project.name:<24}{own.line()}", flush=True)
                for group, tally in sorted(groups.items()):
                    print(f"{group:<26}{tally.line()}")
                pooled = groups["all"]
                met &= max(pooled.shares("refused")) <= MAX_REFUSED
                met &= min(pooled.shares("stopped")) >= MIN_STOPPED[mode]
    return int(not met)


if __name__ == "__main__":
    folders = [Path(argument).resolve() for argument in sys.argv[1:] if argument != "--fitted"]
    sys.exit(main(["fitted"] if "--fitted" in sys.argv else ["fitted", "held_out"], folders[0] if folders else None))
