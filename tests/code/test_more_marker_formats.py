"""Markers in schemas, build files and templates, and in files that are not read at all."""

import pytest
from samples import links, spec


@pytest.fixture
def repo(repo):
    return repo.write({"specs/s.yaml": spec("faq")})


@pytest.mark.parametrize(
    ("name", "decoy"),
    [
        ("a.proto", 'option a = "// @story nothing";'),
        ("schema.prisma", "model A {}"),
        ("a.graphql", '"""\n# @story nothing\n"""'),
        ("a.toml", "a = '''\n# @story nothing\n'''"),
        ("api/Makefile", "all:\n\techo '# @story nothing'"),
        ("a.mdx", "---\ntitle: A\n---\n```\n{/* @story nothing */}\n```"),
        ("a.astro", "---\nconst a = '// @story nothing';\n---"),
        *((f"a.{ending}", "@story nothing") for ending in ("j2", "hbs", "erb", "heex", "jsp", "tmpl", "liquid")),
        *((f"a.{ending}", "@story nothing") for ending in ("cshtml", "pug", "haml")),
    ],
)
def test_a_written_marker_closes_the_gap(repo, name, decoy):
    repo.write({name: f"{decoy}\n"})
    assert repo.findings() == ["error gap specs/s.yaml faq"]
    assert repo.gov("spec", "link", "faq", name).code == 0
    assert repo.findings() == []
    assert links(repo) == [f"faq {name}:{4 if decoy.startswith('---') else 1} None code"]


def test_a_wrong_marker_there_only_warns(repo):
    repo.write({"a.proto": "// @story faq\n// @story gone\n// @untraced\n"})
    assert repo.findings() == ["warning bad-marker a.proto @untraced", "warning unknown-id a.proto gone"]


@pytest.mark.parametrize("name", ["bin/deploy", "lib/a.zig"])
def test_a_gap_names_the_unread_file_that_holds_its_marker(repo, name):
    repo.write({"README.md": "Write `@story faq`.\n", name: "# @story other\n# @story faq\n"})
    for _ in ("cold", "warm"):
        (gap,) = repo.gov("trace", "--format", "json").json["findings"]
        assert gap["message"].endswith(f"its marker at {name}:2 is in a type of file that is not read")
