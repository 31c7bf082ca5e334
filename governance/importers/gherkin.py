# @story import-specs

"""Gherkin, through its official parser. A feature is a story, and so is each of its rules."""

import posixpath
import re
import textwrap
from collections.abc import Collection, Sequence
from typing import Any

from gherkin.dialect import Dialect
from gherkin.errors import CompositeParserException, ParserError
from gherkin.parser import Parser

from governance.importers.features import add_spec
from governance.importers.markdown import joined
from governance.importers.model import Batch, ImportNote, SourceText
from governance.importers.prose import wish
from governance.importers.specs import ScenarioDraft, SpecDraft, StoryDraft
from governance.importers.steps import ScenarioStep, fields_of
from governance.util.words import clipped

#: A node of the parser's tree. Its own types leave out the keys that tell children apart.
GherkinNode = dict[str, Any]
_FIELDS = {"Context": "given", "Action": "when", "Outcome": "then"}


def convert(sources: Sequence[SourceText], known: Collection[str]) -> Batch:
    batch = Batch()
    for source in sources:
        try:
            document: GherkinNode = dict(Parser().parse(source.text))
        except ParserError as error:
            first = error.errors[0] if isinstance(error, CompositeParserException) else error
            cause = re.sub(r"^\((\d+):\d+\)", r"line \1", str(first))
            cause = re.sub(r"expected: .*?, got", "Gherkin does not allow", cause)
            batch.skipped.append(ImportNote(source.name, f"{clipped(cause, 200)}; fix it, and import again"))
            continue
        stem = posixpath.splitext(posixpath.basename(source.name))[0]
        feature = document.get("feature")
        title = (feature and feature["name"]) or stem
        spec = SpecDraft(source.name, title, title)
        if feature:
            dialect = Dialect.for_name(feature["language"])
            and_keywords = dialect.and_keywords if dialect else []
            _add_stories(spec, feature, given=[], tags=[], and_keywords=and_keywords)
            if document["comments"]:
                spec.left.append("comments")
        add_spec(batch, spec)
    return batch


def _add_stories(
    spec: SpecDraft, node: GherkinNode, given: list[ScenarioStep], tags: list[str], and_keywords: list[str]
) -> None:
    tags = tags + _tags(node)
    for background in _children(node, "background"):
        given = given + [step._replace(field=step.field and "given") for step in _steps(background, and_keywords)]
        if background["description"]:
            spec.left.append("a background's description")
    scenarios = [_scenario(spec, each, given, and_keywords) for each in _children(node, "scenario")]
    name = node["name"] or spec.name
    description = _description(node)
    rules = _children(node, "rule")
    if scenarios or not rules:
        fields = wish(description) or {"want": joined([name, description])}
        spec.stories.append(StoryDraft(name, fields, [each for each in scenarios if each], tags))
    else:
        spec.goal = joined([name, description])
    for rule in rules:
        _add_stories(spec, rule, given=given, tags=tags, and_keywords=and_keywords)


def _scenario(
    spec: SpecDraft, node: GherkinNode, given: list[ScenarioStep], and_keywords: list[str]
) -> ScenarioDraft | None:
    """Return a scenario, or None if it has neither an outcome nor a name.

    An outline stays one scenario, as it is one test. Its examples are part of what is given.
    """
    examples = [each for each in node["examples"] if each.get("tableHeader")]
    tables = []
    for example in examples:
        heading = f"{example['keyword']}: {example['name']}".strip()
        table = _table([example["tableHeader"], *example["tableBody"]])
        tables.append(ScenarioStep("given", keyword="", text=heading + table))
    fields = fields_of([*given, *tables, *_steps(node, and_keywords)])
    if "then" not in fields:
        spec.left.append(f"the outcome of line {node['location']['line']}, which has no Then")
        if not node["name"]:
            spec.dropped["scenarios"] += 1
            return None
        fields["then"] = [node["name"]]
    if any(each["description"] for each in (node, *node["examples"])):
        spec.left.append("a scenario's description")
    tags = [tag for each in (node, *examples) for tag in _tags(each)]
    return ScenarioDraft(node["name"] or fields["then"][0], fields, tags)


def _steps(node: GherkinNode, and_keywords: list[str]) -> list[ScenarioStep]:
    """Return a node's steps. The language's words for And are dropped, since a list of steps implies them."""
    steps = []
    for step in node["steps"]:
        text = step["text"]
        field = _FIELDS.get(step["keywordType"], "")
        keyword = "" if step["keyword"] in and_keywords else step["keyword"].strip()
        if "dataTable" in step:
            text += _table(step["dataTable"]["rows"])
        if quoted := step.get("docString"):
            text += f"\n{quoted['delimiter']}{quoted.get('mediaType', '')}\n{quoted['content']}\n{quoted['delimiter']}"
        steps.append(ScenarioStep(field, keyword, text))
    return steps


def _table(rows: list[GherkinNode]) -> str:
    escapes = str.maketrans({"\\": "\\\\", "|": "\\|", "\n": "\\n"})
    return "".join(f"\n| {' | '.join(cell['value'].translate(escapes) for cell in row['cells'])} |" for row in rows)


def _children(node: GherkinNode, kind: str) -> list[GherkinNode]:
    return [child[kind] for child in node["children"] if kind in child]


def _tags(node: GherkinNode) -> list[str]:
    names = [tag["name"].removeprefix("@").strip() for tag in node["tags"]]
    return [name for name in names if name]


def _description(node: GherkinNode) -> str:
    text = textwrap.dedent(node["description"].replace("\u00a0", " "))
    return "\n".join(line.rstrip() for line in text.split("\n")).strip()
