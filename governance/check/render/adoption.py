"""What `gov init` and `gov baseline` did."""

from governance.check.model import Adopted, BaselineChange
from governance.trace.baseline import BASELINE_FILE
from governance.util.words import plural


def adopted_text(adopted: Adopted) -> list[str]:
    lines = [f"records go in {', '.join(f'{folder}/' for folder in adopted.folders)}"]
    if adopted.taken:
        stuck = set(adopted.taken) & set(adopted.folders)
        advice = "set `records: FOLDER` in gov.yaml to keep them apart" if stuck else "gov.yaml sets `records`"
        lines.append(f"{' and '.join(adopted.taken)} already held other files: {advice}")
    if adopted.baselined is None:
        lines.append(f"kept {BASELINE_FILE} as it is; `gov baseline --add` grows it")
    elif adopted.baselined:
        lines.append(
            f"baselined {plural(adopted.baselined, 'finding')} in {BASELINE_FILE}: existing code will not block"
        )
    if adopted.test_command:
        lines.append(f"tasks will run the tests with `{adopted.test_command}`: `test_command` in gov.yaml sets that")
    lines += [f"git ignores {path}, so gov will not read it: run `git add -f {path}`" for path in adopted.ignored]
    for folder in adopted.ignored_folders:
        lines.append(f"git ignores records in {folder}/, so gov would read none: change that pattern in .gitignore")
    return lines


def next_steps_text(agents: list[str], *, installed: bool, has_code: bool) -> list[str]:
    """Return the steps that are left after `gov init`. `installed` says that git and these agents are wired."""
    steps = []
    if not installed:
        steps.append("check every commit: gov install git")
    if not agents:
        steps.append("brief your agent: gov install claude (or codex, gemini, cursor, copilot, opencode, agents-md)")
    elif not installed:
        steps.append(f"brief the agents found here: gov install {' '.join(agents)}")
    steps.append("commit these files")
    if has_code:
        steps.append("give the existing code stories: ask your agent for the gov-adopt skill, or run gov spec draft")
    steps.append('write a story: gov spec new ID --want "WHAT" --given "A CASE" --then "ITS OUTCOME"')
    return ["next:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1))]


def baseline_text(change: BaselineChange) -> str:
    counts = [f"{count:,} {what}" for what, count in change._asdict().items() if count and what != "entries"]
    return f"{', '.join(counts) or 'nothing changed'}; the baseline has {plural(change.entries, 'entry', 'entries')}"
