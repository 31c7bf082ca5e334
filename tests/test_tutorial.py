"""The commands of the tutorial, and of the README's first example, print what those pages show."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

PAGE = Path(__file__).parent.parent / "docs/tutorial.md"
#: Whether these are printed depends on the extras that are installed.
ABOUT_THE_MODEL = re.compile(r"(?m)^(?:downloading the search model|note: searched by words alone).*\n")


def steps(page):
    """Each command, with the output under it. A `sh` block is one command that prints nothing."""
    for kind, block in re.findall(r"(?ms)^```(sh|console)\n(.*?)^```$", page):
        if kind == "sh":
            yield block, ""
        else:
            yield from re.findall(r"(?m)^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block)


def pattern_of(shown):
    """A regex for the output that a page shows, where a line of `...` stands for any lines."""
    return r"(?:.*\n)+".join(map(re.escape, re.split(r"(?m)^\.\.\.\n", shown)))


def without_task_ids(text):
    return re.sub(r"(?<=split-a-bill-)[0-9a-f]{4}", "ID", text)


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_the_tutorial_prints_what_it_shows(tmp_path):
    (folder := tmp_path / "bills").mkdir()
    page = PAGE.read_text(encoding="utf-8")
    found = list(steps(page))
    assert len(found) == page.count("\n$ ") + page.count("```sh\n") > 0
    for command, shown in found:
        done = subprocess.run(
            ["bash", "-ec", command], cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8"
        )
        printed = without_task_ids(ABOUT_THE_MODEL.sub("", done.stdout))
        assert re.fullmatch(pattern_of(without_task_ids(shown)), printed), f"$ {command}\n{printed}"
        assert done.returncode == ("is not passed" in shown), command


def test_the_readmes_first_example_prints_what_it_shows(repo):
    page = (PAGE.parent.parent / "README.md").read_text(encoding="utf-8")
    files = re.findall(r"(?ms)^```(?:yaml|python)\n(# (\S+)\n.*?)^```$", page)
    assert [path for _, path in files] == ["specs/faq.yaml", "app.py"]
    repo.write({path: text for text, path in files})
    command, shown = next(steps(page))
    done = repo.gov(*command.split()[1:])
    assert done.code == 1
    assert re.fullmatch(pattern_of(shown), done.out)
