"""Checks a worksheet's wording, and turns it into new specs and additions to existing ones."""

from collections.abc import Iterator
from typing import Any

from governance.adoption.worksheet import Entry, Worksheet, entries, is_placeholder
from governance.errors import Refused
from governance.records.create import new_file, record_path
from governance.records.edit import RecordEditor
from governance.records.kinds import ID_HELP, is_id
from governance.records.model import Goal, Scenario, Story, Workspace
from governance.repo.files import read_file
from governance.session.state import State
from governance.spec.new import require_fetched_specs
from governance.util.words import truncate, words_of
from governance.yamlio.schema import join

#: Marks a story that says what the code does, and that nobody has yet confirmed as wanted.
TAG = "existing-code"

_STORY_WORDING = ("as", "want", "so_that")
_STEPS = ("given", "when", "then")
_HOW_TO_FILL = {
    "goal": "in `goal`, say what outcome the stories below it serve",
    "as": "in `as`, say who uses these surfaces, or delete the line",
    "want": "in `want`, say what these surfaces let them do, or delete the story to leave it for later",
    "then": "in `then`, say what the test shows, or delete the scenario",
    "untraced": "in `untraced`, say why nobody would write a story for these surfaces",
}


class Specs:
    """What a worksheet adds to the records. Problems are reported to the worksheet."""

    def __init__(self, state: State, worksheet: Worksheet) -> None:
        self._state = state
        self._worksheet = worksheet
        #: The content of each new spec, by its path.
        self._new: dict[str, dict[str, Any]] = {}
        #: Each item to append to an existing goal's `stories` or `scenarios`.
        self._appended: list[tuple[Goal, str, Entry]] = []
        #: Where the scenarios of each new story go, by its casefolded full ID.
        self._homes: dict[str, Goal | str] = {}
        self.stories: list[str] = []
        self.scenarios: list[str] = []

    def check_wording(self, pointer: str, entry: Entry, fields: tuple[str, ...]) -> None:
        for field in fields:
            value = entry.get(field, [])
            if any(map(is_placeholder, [value] if isinstance(value, str) else value)):
                help = _HOW_TO_FILL.get(field, f"fill `{field}` in, or delete the line")
                self._worksheet.report(join(pointer, field), f"`{field}` of `{entry['id']}` is a placeholder", help)

    def add_story(self, pointer: str, story: Entry, goal: Entry, workspace: Workspace) -> str:
        """Add a story unless it exists, and return its full ID."""
        records = self._state.records
        id = story["id"]
        existing = records.find(Story, id, workspace)
        if existing:
            self._check_existing(pointer, story, existing)
            return existing.full_id
        full_id = workspace.full_id(id)
        if full_id.casefold() in self._homes:
            if "want" in story:
                help = "give one of them another `id`, or leave out the later one's wording to join them"
                self._worksheet.report(pointer, f"two stories have the ID `{id}`", help)
            return full_id
        if not is_id(id):
            self._worksheet.report(pointer, f"no story is named `{id}`, and a new one cannot be", ID_HELP)
        elif records.maybe_broken(Story, id, workspace):
            help = "fix what `gov check` reports, or choose another ID"
            self._worksheet.report(pointer, f"`{id}` may be taken by a story in a spec that is not valid", help)
        elif "want" not in story:
            message, help = records.not_found(Story, id, "say in `want` what a new story's surfaces let people do")
            self._worksheet.report(pointer, f"{message}, and it has no `want`", help)
        require_fetched_specs(self._state, id, workspace)
        self.check_wording(pointer, story, _STORY_WORDING)
        home = self._home(pointer.rpartition("/stories/")[0], goal, workspace)
        self._homes[full_id.casefold()] = home
        self._append(home, "stories", {"id": id, **_fields(story, _STORY_WORDING), "tags": [TAG]})
        self.stories.append(full_id)
        return full_id

    def _check_existing(self, pointer: str, story: Entry, existing: Story) -> None:
        if existing.status == "retired":
            self._worksheet.report(pointer, f"story `{existing.full_id}` is retired", "name a story in use")
        elif any(
            field in story and words_of(story[field]) != words_of(existing.text(field)) for field in _STORY_WORDING
        ):
            message = f"the story `{existing.full_id}` exists already in {existing.path}, in other words"
            help = "leave out `as`, `want` and `so_that` to add surfaces to an existing story, or choose another ID"
            self._worksheet.report(pointer, message, help)

    def _home(self, pointer: str, goal: Entry, workspace: Workspace) -> Goal | str:
        """Return the existing goal that an entry names, or else the path of its new spec."""
        id, text = goal["id"], goal.get("goal")
        for existing in self._state.records.goals:
            if existing.workspace == workspace and existing.id.casefold() == id.casefold():
                self._check_same_goal(pointer, goal, existing.text("goal"), existing.path)
                return existing
        path = record_path("spec", id, workspace, self._state.settings)
        path = next((known for known in self._new if known.casefold() == path.casefold()), path)
        if path in self._new:
            self._check_same_goal(pointer, goal, self._new[path]["goal"], path)
        elif read_file(self._state.snapshot.repository, path) is not None:
            help = "fix what `gov check` reports, or give the goal another `id`"
            self._worksheet.report(pointer, f"{path} exists, and is not the goal `{id}`", help)
        elif text is None:
            self._worksheet.report(pointer, f"the new goal `{id}` has no `goal`", _HOW_TO_FILL["goal"])
        self.check_wording(pointer, goal, ("goal",))
        self._new.setdefault(path, {"goal": text or ""})
        return path

    def _check_same_goal(self, pointer: str, goal: Entry, text: str, path: str) -> None:
        if "goal" in goal and words_of(goal["goal"]) != words_of(text):
            help = "leave out `goal` to add stories to an existing goal, or choose another ID"
            self._worksheet.report(pointer, f"{path} has another goal: {truncate(text)}", help)

    def add_scenarios(self, pointer: str, story: Entry, full_id: str) -> Iterator[tuple[str, str, str]]:
        """Add a story's scenarios unless they exist. Yield the pointer, the full ID and the test of each."""
        for scenario_pointer, scenario in entries(story, pointer, "scenarios"):
            id = f"{full_id}/{scenario['id']}"
            self.check_wording(scenario_pointer, scenario, _STEPS)
            existing = self._state.records.find(Scenario, id)
            is_repeated = id.casefold() in map(str.casefold, self.scenarios)
            if is_repeated or (existing and existing.data["then"] != scenario["then"]):
                self._worksheet.report(scenario_pointer, f"the scenario `{id}` exists already", "choose another ID")
            elif not existing:
                fields = {"story": full_id.rpartition(":")[2], "id": scenario["id"], **_fields(scenario, _STEPS)}
                self._append(self._home_of_story(full_id), "scenarios", fields)
                self.scenarios.append(id)
            yield scenario_pointer, id, scenario["test"]

    def _home_of_story(self, full_id: str) -> Goal | str:
        story = self._state.records.find(Story, full_id)
        if story is None:
            return self._homes[full_id.casefold()]
        goals = self._state.records.goals
        home = next((goal for goal in goals if (goal.path, goal.document) == (story.path, story.document)), None)
        if home is None:
            raise Refused(f"{story.path} is not valid", "fix what `gov check` reports, and try again")
        return home

    def _append(self, home: Goal | str, field: str, item: Entry) -> None:
        if isinstance(home, Goal):
            self._appended.append((home, field, item))
        else:
            self._new[home].setdefault(field, []).append(item)

    def files(self) -> dict[str, bytes]:
        repository = self._state.snapshot.repository
        files: dict[str, bytes] = {}
        for path, data in self._new.items():
            files |= new_file(repository, "spec", path, data)
        for goal, field, item in self._appended:
            editor = RecordEditor(repository, goal, files.get(goal.path))
            editor.append(field, item)
            files |= editor.files()
        return files


def _fields(entry: Entry, fields: tuple[str, ...]) -> dict[str, Any]:
    return {field: entry[field] for field in fields if field in entry}
