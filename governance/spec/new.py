"""`gov spec new`: scaffold a story."""

import posixpath
import shlex
from collections.abc import Sequence
from typing import Any, NamedTuple

from governance.errors import Refused, UsageError
from governance.records.create import new_file, record_path, render, schema_files
from governance.records.edit import RecordEditor
from governance.records.kinds import ENDINGS, ID_HELP, folder_of, is_id
from governance.records.model import Story, Workspace
from governance.repo.files import read_file, write_files, write_lock
from governance.session.state import Session, State
from governance.spec.model import NewStory
from governance.util.encoding import decode
from governance.util.words import one_line, slug, truncate
from governance.yamlio import emit

#: What to add to each of a spec's lists.
Lists = dict[str, list[dict[str, Any]]]


class StoryRequest(NamedTuple):
    #: An ID, or a sentence to make one from.
    name: str
    want: str | None = None
    who: str | None = None
    so_that: str | None = None
    goal: str | None = None
    file: str | None = None
    status: str = "planned"
    paths: Sequence[str] = ()
    workspace: str | None = None
    #: The steps of its first scenario.
    given: Sequence[str] = ()
    when: Sequence[str] = ()
    then: Sequence[str] = ()


def new_story(session: Session, request: StoryRequest) -> NewStory:
    request = _with_workspace_from_id(request)
    story = _story(request)
    lists = {"stories": [story], **_scenarios(request, story["id"])}
    with write_lock(session.repository):
        state = session.work_tree()
        workspace = _workspace(session, state, request)
        _require_free(state, story["id"], workspace)
        path = _path(session, state, request, story["id"], workspace)
        created = read_file(session.repository, path) is None
        if created:
            goal = {"goal": request.goal} if request.goal else {}
            files = new_file(session.repository, "spec", path, {**goal, **lists})
        else:
            files = _added(session, state, path, request, lists)
        write_files(session.repository, files)
    return NewStory(
        id=workspace.full_id(story["id"]),
        status=request.status,
        path=path,
        created=created,
        written=list(files),
        has_scenario="scenarios" in lists,
    )


def _with_workspace_from_id(request: StoryRequest) -> StoryRequest:
    workspace, _, id = request.name.partition(":")
    if is_id(workspace) and is_id(id) and request.workspace is None:
        return request._replace(name=id, workspace=workspace)
    return request


def _story(request: StoryRequest) -> dict[str, Any]:
    name = request.name.strip()
    is_sentence = len(name.split()) > 1
    id = slug(name, limit=40) if is_sentence else name
    if not is_id(id):
        raise UsageError(f"`{truncate(name)}` is not a valid ID", ID_HELP)
    if request.want is not None and not request.want.strip():
        raise UsageError("`--want` is empty", "say what is wanted, or leave the flag out")
    texts = (name, request.want, request.who, request.so_that, request.goal, *request.paths)
    texts += (*request.given, *request.when, *request.then)
    if any("\ud800" <= character <= "\udfff" for text in texts for character in text or ""):
        raise UsageError("an argument is not valid UTF-8", "set the terminal's encoding to UTF-8")
    default_want = name
    if not is_sentence:
        default_want = name.replace("-", " ").replace("_", " ").strip() or name
    fields = {
        "id": id,
        "as": request.who,
        "want": request.want or default_want,
        "so_that": request.so_that,
        "status": request.status,
        "paths": list(request.paths),
    }
    return {key: value for key, value in fields.items() if value}


def _scenarios(request: StoryRequest, id: str) -> Lists:
    steps = {"given": request.given, "when": request.when, "then": request.then}
    if empty := [key for key, texts in steps.items() if not all(map(str.strip, texts))]:
        raise UsageError(f"`--{empty[0]}` is empty", "give it a value, or leave the flag out")
    if not any(steps.values()):
        return {}
    if not request.then:
        raise UsageError("a scenario needs an outcome", 'add `--then "WHAT HOLDS AFTERWARDS"`')
    fields: dict[str, str | list[str]] = {}
    for key, texts in steps.items():
        if len(texts) == 1:
            fields[key] = texts[0]
        elif texts:
            fields[key] = list(texts)
    return {"scenarios": [{"story": id, **fields}]}


def _workspace(session: Session, state: State, request: StoryRequest) -> Workspace:
    """Return the story's workspace. A `--file` that lies in a specs folder picks that folder's."""
    if request.file and request.workspace is None:
        path = session.repository.relative(request.file)
        owner = state.records.workspace_of(path)
        if path.startswith(f"{folder_of('spec', owner, state.settings)}/"):
            return owner
    return session.workspace(state.records, request.workspace)


def _require_free(state: State, id: str, workspace: Workspace) -> None:
    taken = state.records.find(Story, id, workspace)
    if taken and taken.workspace == workspace:
        path, line, _ = taken.place()
        raise Refused(f"the story `{taken.full_id}` exists already, at {path}:{line}", "choose another ID")
    if state.records.maybe_broken(Story, workspace.full_id(id)):
        help = "fix what `gov check` reports, or choose another ID"
        raise Refused(f"`{id}` may be taken by a story in a spec that is not valid", help)
    require_fetched_specs(state, id, workspace)


def require_fetched_specs(state: State, id: str, workspace: Workspace) -> None:
    """Refuse a new story's ID while a partial clone lacks a spec that could hold the same one."""
    folder = folder_of("spec", workspace, state.settings)
    missing = [path for path in state.snapshot.unfetched if path.startswith(f"{folder}/") and path.endswith(ENDINGS)]
    if missing:
        message = f"`{id}` may be taken by a story in {min(missing)}, which this clone has not fetched"
        raise Refused(message, f"run `git sparse-checkout add {shlex.quote(folder)}`, and try again")


def _path(session: Session, state: State, request: StoryRequest, id: str, workspace: Workspace) -> str:
    if request.file:
        return _named_file(session, request.file, folder_of("spec", workspace, state.settings))
    goals = [goal for goal in state.records.goals if goal.workspace == workspace]
    if request.goal:
        for goal in goals:
            if _same(request.goal, goal.text("goal")) or _same(request.goal, goal.id):
                return goal.path
    stem = slug(request.goal or "") or id
    taken = {path.rpartition(".")[0].casefold() for path in state.snapshot.files if path.endswith(ENDINGS)}
    path, number = record_path("spec", stem, workspace, state.settings), 1
    while path.removesuffix(".yaml").casefold() in taken or read_file(session.repository, path) is not None:
        number += 1
        path = record_path("spec", f"{stem}-{number}", workspace, state.settings)
    return path


def _named_file(session: Session, typed: str, folder: str) -> str:
    """Return the path that `--file` names: a path into the specs folder, or a bare name in it."""
    path = session.repository.relative(typed)
    if not path.startswith(f"{folder}/") and not {"/", "\\"} & set(typed):
        path = posixpath.normpath(f"{folder}/{typed}")
    if not path.startswith(f"{folder}/"):
        raise UsageError(f"`{typed}` is not in {folder}/, so it would never be read", f"name a file in {folder}/")
    if path.endswith(ENDINGS):
        return path
    return f"{path}.yml" if read_file(session.repository, f"{path}.yml") is not None else f"{path}.yaml"


def _added(session: Session, state: State, path: str, request: StoryRequest, lists: Lists) -> dict[str, bytes]:
    if path in state.records.broken_files:
        raise Refused(f"{path} is not valid", "fix what `gov check` reports, and try again")
    goals = [goal for goal in state.records.goals if goal.path == path]
    if not goals:
        return _filled(session, state, path, request, lists)
    matching = [g for g in goals if _same(request.goal, g.text("goal")) or _same(request.goal, g.id)]
    goal = (matching or goals)[-1]
    editor = RecordEditor(session.repository, goal)
    if request.goal and not matching:
        if goal.text("goal"):
            help = "a file holds one goal: leave out `--goal`, or `--file`"
            raise Refused(f"{path} has another goal: {truncate(goal.text('goal'))}", help)
        editor.set("goal", request.goal)
    for field, items in lists.items():
        for item in items:
            editor.append(field, item)
    return editor.files()


def _filled(session: Session, state: State, path: str, request: StoryRequest, lists: Lists) -> dict[str, bytes]:
    """Write into a file that holds nothing but comments, and keep them."""
    content = read_file(session.repository, path) or b""
    if path in state.snapshot.symlinks or not any(f.path == path for f in state.records.findings):
        raise Refused(f"{path} exists, but is not read as a spec", "git may ignore it; name another file")
    goal = {"goal": request.goal} if request.goal else {}
    data = {**goal, **lists}
    fresh, text = render("spec", path, data), decode(content)
    if not text.raw.strip():
        return {**schema_files(session.repository, ["spec"]), path: fresh}
    added = text.newline + emit.dump(data).replace("\n", text.newline)
    return {path: text.encode(text.raw.rstrip() + added)}


def _same(first: str | None, second: str) -> bool:
    if not first:
        return False
    return one_line(first).rstrip(".").casefold() == one_line(second).rstrip(".").casefold()
