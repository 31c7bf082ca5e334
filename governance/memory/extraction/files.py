"""Works out which files a conversation used, and whether this repository's are the same ones."""

import os
import posixpath
import re

from governance.memory.extraction import shell
from governance.memory.slices import holds_word, read_file
from governance.memory.transcripts.events import Call

_PRINTS_FILES = re.compile(r"(?:cat|bat|nl|head|tail|sed -n|Get-Content) ")
_PATH = re.compile(r"(?<![\w/.:-])/?(?:[\w.@\[\]-]+/)*[\w.-]+\.[A-Za-z]\w*")
_NAME = re.compile(r"[A-Za-z_]\w{3,}")
#: An output with fewer names, such as "(file contents)", says nothing about the file.
_MIN_NAMES = 3
_MAX_COMPARED = 4000
#: The files in which each runner's tasks are defined.
_TASK_FILES = {
    **dict.fromkeys(("npm", "pnpm", "yarn", "bun"), "package.json"),
    **{"make": "Makefile", "just": "justfile", "task": "Taskfile.yml", "mise": "mise.toml", "rake": "Rakefile"},
}


def opened_by(call: Call, line: shell.CommandLine) -> list[str]:
    """Return the paths that a call reads or edits, as they were typed."""
    printed = [word for step in line.steps if _PRINTS_FILES.match(step) for word in shell.words_in(step)]
    paths = [word for word in printed if _PATH.fullmatch(word) or word.endswith("file")]
    return [path for path in (call.read, *call.edited, *paths) if path]


def paths_in(text: str) -> list[str]:
    """Return the words of a text that look like a file's path."""
    return list(dict.fromkeys(_PATH.findall(text)))


def is_same_file(root: str, path: str, shown: str) -> bool:
    """Return whether a file exists, and still has half of the names that the conversation was shown of it."""
    content = read_file(root, path)
    if content is None:
        return False
    names = set(_NAME.findall(shown[:_MAX_COMPARED].partition("<system-reminder>")[0]))
    return len(names) < _MIN_NAMES or 2 * sum(name.encode() in content for name in names) >= len(names)


def definition_of(root: str, folder: str, command: str) -> tuple[str, str] | None:
    """Return the file that defines a command, and the task's name in it. A script has no such name."""
    words = shell.words_in(command)
    for position, word in enumerate(words):
        path = posixpath.normpath(posixpath.join(folder, _TASK_FILES.get(word, word)))
        if not os.path.isfile(os.path.join(root, path)) or path.startswith(("/", "../")):
            continue
        if word not in _TASK_FILES:
            return path, ""
        task = next((later for later in words[position + 1 :] if later != "run"), "")
        if task and holds_word(root, path, task):
            return path, task
    return None


def is_private(path: str) -> bool:
    """Return whether a file is one that holds secrets, to which no agent should be sent."""
    return bool(re.search(r"(?i)(?:^|/)\.(?:env|netrc|npmrc|pypirc|git/)|\.(?:pem|key)$", path))
