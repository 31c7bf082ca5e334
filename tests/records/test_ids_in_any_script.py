import unicodedata

import pytest


@pytest.mark.parametrize(
    ("question", "id"),
    [
        ("खोज कैसे होती है?", "खोज-कैसे-होती-है"),
        ("เก็บรูปที่ไหน", "เก็บรูปที่ไหน"),
        ("Какой войс ещё?", "какой-войс-ещё"),
        ("Café für Müller?", "cafe-fur-muller"),
        ("ガイドはどこ", "ガイドはどこ"),
    ],
)
def test_a_slug_keeps_the_marks_that_make_letters_and_a_marker_can_name_it(repo, question, id):
    repo.write({"gov.yaml": "search: {mode: lexical}\n"})
    decomposed = unicodedata.normalize("NFD", question)
    result = repo.gov("decide", decomposed, "--recommend", "A", "--wrong", "B", "--format", "json")
    assert result.json["recorded"] == {"id": id, "path": f"decisions/{id}.yaml"}
    assert repo.write({"app.py": f"# @decision {id}\ndef run():\n    return 1\n"}).findings() == []


@pytest.mark.parametrize(("in_name", "in_marker"), [("NFD", "NFC"), ("NFC", "NFD"), ("NFD", "NFD")])
def test_a_decomposed_name_is_the_same_id(repo, in_name, in_marker):
    repo.write(
        {
            f"decisions/{unicodedata.normalize(in_name, 'menü')}.yaml": "question: Q\nrecommendation: R\nwrong_pattern: W\n",
            "app.py": f"# @decision {unicodedata.normalize(in_marker, 'menü')}\ndef menu():\n    return []\n",
        }
    )
    assert repo.findings() == []
    assert repo.gov("show", "menü", "--format", "json").json["id"] == "menü"


def test_an_id_cannot_start_with_a_mark(repo):
    repo.write({"gov.yaml": "search: {mode: lexical}\n"})
    result = repo.gov("decide", "Q", "--recommend", "A", "--id", "\u0301a")
    assert (result.code, "is not a valid ID" in result.err) == (2, True)
