"""Resolution in Java, Kotlin and Scala, beyond the projects in tests/languages/."""

import pytest
from samples import drift, spec

MARK = "// @story faq\n"


def test_a_component_scan_reaches_only_what_the_framework_asks_for(repo):
    repo.write(
        {
            "specs/s.yaml": spec("faq"),
            "App.java": f"package a;\n{MARK}@SpringBootApplication\nclass App {{}}\n",
            "Cache.java": "package a;\n@Configuration\nclass Cache {}\n",
            "Dates.kt": "package a\n\n@Component\nclass Dates : Formatter<Date>\n",
            "Mail.java": "package a;\ninterface Mail {}\n",
            "Smtp.java": "package a;\n@Service\nclass Smtp implements Mail {}\n",
            "Web.java": "package a;\n@Controller\nclass Web {}\n",
        }
    )
    assert drift(repo) == ["Mail.java Mail", "Smtp.java Smtp", "Web.java Web"]


def test_a_change_of_package_relinks_the_user(repo):
    user = f"package a;\n{MARK}class App {{ Text text; }}\n"
    repo.write({"specs/s.yaml": spec("faq"), "App.java": user, "Text.kt": "package b\nclass Text\n"})
    assert drift(repo) == ["Text.kt Text"]
    repo.write({"Text.kt": "package a\n\nclass Text\n"})
    assert drift(repo) == []


def test_kotlin_overloads_in_other_files_are_used(repo):
    repo.write(
        {
            "specs/s.yaml": spec("faq"),
            "App.kt": f'package a\n\n{MARK}fun main() = show("")\n\nfun show(n: Int) = n\n',
            "Show.kt": "package a\n\nfun show(text: String) = text\nfun hide() = 1\n",
        }
    )
    assert drift(repo) == ["Show.kt hide"]


@pytest.mark.parametrize(
    "imports", ["import b.Ops._", "import b.Ops.given", "import b.Ops.convert", "import c.D, b.Ops.{x as _, *}"]
)
def test_scala_implicits_are_used_without_being_named(repo, imports):
    pytest.importorskip("tree_sitter_languages")
    repo.write(
        {
            "specs/s.yaml": spec("faq"),
            "App.scala": f"package a\n{imports}\n{MARK}object App\n",
            "Ops.scala": "package b\nobject Ops { implicit def convert(n: Int): Long = n }\nobject Spare\n",
        }
    )
    assert drift(repo) == ["Ops.scala Spare"]
