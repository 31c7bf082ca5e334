"""`gov memory verify`."""

import csv
import io

import pytest
from conversations import FILES, FIRST, read, run, user, write


@pytest.fixture
def folder(repo):
    repo.commit(FILES)
    write(repo, FIRST, name="z-first")
    later = [user("How do I run the tests?"), run("make test -j2"), user("Where is the tax added?"), user('=1\t"a\nb')]
    return write(repo, later, "codex", name="a-second", minute=100).parent


def table(repo, *arguments):
    result = repo.gov("memory", "verify", *arguments)
    assert result.code == 0, result.err
    return list(csv.DictReader(io.StringIO(result.out), delimiter="\t"))


def handed(rows, kind, column):
    return [(row["transcript"], row[column]) for row in rows if row["type"] == kind]


# @scenario memory-verify/earlier-only
def test_each_prompt_meets_only_earlier_conversations(repo, folder):
    write(repo, [user("Where is the tax added?")], name="overlapping", minute=1)
    write(repo, [user("Where is the tax added?"), read("src/tax.py")], name="b-third", minute=200)
    rows = table(repo, folder)
    assert handed(rows, "command", "used") == [("a-second.jsonl", "yes")]
    assert handed(rows, "location", "used") == [("a-second.jsonl", "no"), ("b-third.jsonl", "yes")]
    assert all((int(row["tokens"]) > 0) == bool(row["injected"]) for row in rows)
    assert "'=1\\t\"a\\nb" in [row["query"] for row in rows]
    assert not list((repo.root / ".git/gov").glob("memory*"))


# @scenario memory-verify/labels
def test_labels(repo, folder):
    repo.write(
        {
            "labels.csv": "transcript;line;relevant\r\na-second.jsonl;;no\r\na-second.jsonl;2.0;Yes\r\nc;;no".encode(
                "utf-16"
            )
        }
    )
    rows = table(repo, folder, "--labels", "labels.csv")
    assert handed(rows, "command", "relevant") == [("a-second.jsonl", "yes")]
    assert handed(rows, "location", "relevant") == [("a-second.jsonl", "no")]
    first = repo.gov("memory", "verify", folder, "--labels", "labels.csv")
    assert "nothing is injected for 1 label" in first.err
    repo.write({"own.tsv": first.out, "bad.tsv": "transcript\trelevant\na\tperhaps\n"})
    assert table(repo, folder, "--labels", "own.tsv") == rows
    refused = repo.gov("memory", "verify", folder, "--labels", "bad.tsv")
    assert (refused.code, "bad.tsv:2: `perhaps` is no label" in refused.err) == (2, True)
