"""Reads the projects whose decisions are recorded: short ones from a text file, and real ones from a folder of ADRs.

A line of a text file is `ID | QUESTION | RECOMMENDATION | WRONG PATTERN`. A sign before it returns to the debate of
that ID: `<` with another answer in new words, usually the rejected one, `+` with the same answer in new words, and `=`
with a plain restatement of the question. All of these are model-written and model-labelled.
"""

import shutil
from pathlib import Path
from typing import NamedTuple

from support import gov, make_repository, temporary_folder

from governance.session.state import Session

SHORT_DECISIONS = Path(__file__).with_name("short_decisions")
OUTCOME_WORDS = 60


class Case(NamedTuple):
    id: str
    question: str
    recommendation: str
    wrong: tuple[str, ...] = ()


class Project(NamedTuple):
    name: str
    distinct: list[Case]
    returning: list[Case]
    restated: list[Case]


def short_project(file: Path) -> Project:
    project = Project(file.stem, [], [], [])
    lists = {"<": project.returning, "+": project.returning, "=": project.restated}
    for line in file.read_text(encoding="utf-8").splitlines():
        id, question, recommendation, wrong = line.lstrip("<+= ").split(" | ")
        lists.get(line[0], project.distinct).append(Case(id, question, recommendation, (wrong,)))
    return project


def adr_project(folder: Path) -> Project:
    """Return each living ADR as its title and the start of its outcome."""
    with temporary_folder() as root:
        shutil.copytree(folder / "adr", root / "adr", copy_function=shutil.copyfile)
        make_repository(root)
        gov(root, "import", "adr", "adr")
        records = [decision.data for decision in Session(root).work_tree().records.decisions]
    cases = []
    for record in sorted(records, key=lambda record: record["source"]):
        if record.get("status") != "deprecated":
            outcome = " ".join(record["recommendation"].split()[:OUTCOME_WORDS])
            cases.append(Case(Path(record["source"]).stem.replace(" ", "-"), record["question"], outcome))
    return Project(folder.name, cases, [], [])
