import pytest
from samples import links, spec


@pytest.mark.parametrize(
    ("name", "decoy", "comment"),
    [
        ("db/a.sql", "SELECT '\n-- @story nothing';", "-- @story faq"),
        ("ci.yml", 'run: |\n  # @story nothing\nname: "a # @story nothing"', "# @story faq"),
        ("page.html", '<!DOCTYPE html>\n<p title="<!-- @story nothing -->">', "<!-- @story faq -->"),
        ("site.css", "a::after { content: '/* @story nothing */' }", "/* @story faq */"),
        ("main.tf", "text = <<EOT\n# @story nothing\nEOT", "# @story faq"),
        ("build.gradle.kts", 'val a = """\n// @story nothing\n""" + "src/**/*"', "// @story faq"),
        ("api/Dockerfile", "RUN echo # @story nothing", "# @story faq"),
        ("Dockerfile.prod", "FROM scratch", "# @story faq"),
    ],
)
def test_a_comment_marker_covers_its_file(repo, name, decoy, comment):
    repo.write({"specs/s.yaml": "# @story faq\n" + spec("faq"), name: f"{decoy}\n"})
    assert repo.findings() == ["error gap specs/s.yaml faq"]
    assert repo.gov("spec", "link", "faq", name).code == 0
    assert comment in repo.read(name).splitlines()[:2]
    assert repo.findings() == []
    repo.write({name: f"{decoy}\n{comment}\n"})
    assert links(repo) == [f"faq {name}:{len(decoy.splitlines()) + 1} None code"]


def test_source_without_a_grammar_is_counted(repo):
    repo.write({"a.dart": "", "b.dart": "", "c.zig": "", "vendor/d.zig": "", "notes.md": ""})
    assert repo.gov("trace", "--format", "json").json["summary"]["unsupported"] == 3
    assert "note: source files with no grammar were not checked: 2 .dart, 1 .zig" in repo.gov("trace").out


def test_a_commit_notes_only_the_source_without_a_grammar_that_it_changes(repo):
    repo.commit({"a.dart": "", "b.dart": "", "c.zig": ""})
    assert "no grammar" not in repo.stage({"notes.md": ""}).gov("trace", "--staged").out
    assert "were not checked: 1 .dart\n" in repo.stage({"a.dart": "main() {}"}).gov("trace", "--staged").out
