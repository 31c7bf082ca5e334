"""A task's plan: comparing it with the task's stories, and finding one in Markdown."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from governance.findings import Finding, finding
from governance.records.documents import StateFile
from governance.records.model import Story
from governance.records.records import Records
from governance.records.task import PLAN_FILE, Task
from governance.util.words import one_line, truncate


def stories_of(records: Records, task: Task) -> list[Story]:
    stories = [records.find(Story, id) for id in task.stories]
    return [story for story in stories if story]


def story_named(records: Records, name: str, stories: Collection[Story]) -> Story | None:
    """Return the story of this name. `stories` come first, since a plan may leave out the workspace of its own."""
    for story in stories:
        if name.casefold() in (story.id.casefold(), story.full_id.casefold()):
            return story
    return records.find(Story, name)


# @story plan-gate
def unplanned(records: Records, task: Task, plan: StateFile | None) -> Iterator[Finding]:
    """Yield a finding for each action that serves no story of the task, and for each story without an action."""
    if plan and plan.faults:
        return
    stories = stories_of(records, task)
    actions = plan.data["actions"] if plan else ()
    planned = set()
    for number, action in enumerate(actions):
        name = action.get("story", "")
        story = story_named(records, name, stories)
        planned.add(story)
        if plan and story not in stories and not records.maybe_broken(Story, name):
            what = f"`{name}`, which is no story of task `{task.id}`" if name else "no story"
            help = f"name one of: {', '.join(task.stories)}" if task.stories else "write one with `gov spec new`"
            help += f"\nor drop the action, or add its story to `stories` in {task.document.path}"
            message = f"the action `{truncate(action['do'])}` names {what}"
            place = plan.place(f"actions/{number}/story")
            yield finding("unplanned", place, name or task.id, message, help, detail=action["do"])
    for story in stories:
        if story not in planned:
            place = plan.place("actions") if plan else task.document.place("stories")
            message = f"story `{story.full_id}` of task `{task.id}` has no action"
            help = f"add `- {{do: ..., story: {story.full_id}}}` to `actions` in {task.file(PLAN_FILE)}"
            yield finding("unplanned", place, story.full_id, message, help)


def fenced_plan(markdown: str) -> str | None:
    """Return a plan's YAML from a code block. Blank lines before it keep its line numbers."""
    from markdown_it import MarkdownIt

    for token in MarkdownIt().parse(markdown):
        if token.type == "fence" and token.map and re.search(r"(?mi)^actions\s*:", token.content):
            return "\n" * (token.map[0] + 1) + token.content
    return None


def listed_actions(markdown: str, stories: Collection[Story]) -> list[dict[str, Any]]:
    """Return an action for each list item that names a story, or stands under a heading that does."""
    from markdown_it import MarkdownIt

    def named_in(text: str) -> list[Story]:
        words = {word.strip(".:-").casefold() for word in re.findall(r"[\w.:-]+", text)}
        return [story for story in stories if {story.id.casefold(), story.full_id.casefold()} & words]

    tokens = MarkdownIt().parse(markdown)
    actions = []
    in_heading: list[Story] = []
    for number, token in enumerate(tokens):
        if token.type == "heading_open":
            in_heading = named_in(tokens[number + 1].content)
        elif token.type == "list_item_open":
            # An item's text follows the token that opens its paragraph.
            text_token = tokens[min(number + 2, len(tokens) - 1)]
            if text := one_line(text_token.content):
                served = named_in(text) or in_heading
                actions += [{"do": text, "story": story.full_id} for story in served]
    return actions
