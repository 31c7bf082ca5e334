"""What `gov decide` refuses when it records, and what it only shows."""

import os

import pytest

SHOP = {
    "client": ("How do React components call the API?", "Through the generated client", "Raw fetch inside useEffect"),
    "deletes": ("How do API rows get deleted?", "Soft delete with deleted_at", "A hard DELETE"),
    "paging": ("How does the API paginate?", "By cursor", "With limit and offset"),
    "sessions": ("Where are sessions stored?", "Redis", "A JWT in localStorage"),
    "counters": ("Where are rate counters stored?", "Redis", "In process memory"),
    "images": ("Where are images stored?", "S3", "Blobs in Postgres"),
}


def decide(repo, question, recommendation, wrong, *flags):
    return repo.gov("decide", question, "--recommend", recommendation, "--wrong", wrong, *flags, "--format", "json")


def record_all(repo, decisions):
    """Return what each decision was refused for."""
    return [decide(repo, *texts, "--id", id).json["unanswered"] for id, texts in decisions.items()]


@pytest.fixture
def repo(repo):
    return repo.commit({"gov.yaml": "search: {mode: lexical}\n"})


@pytest.fixture
def shop(repo):
    record_all(repo, SHOP)
    return repo.commit()


# @scenario record-decision/only-related
def test_a_shared_frame_or_answer_is_shown_and_does_not_refuse(repo):
    assert record_all(repo, SHOP) == [[]] * len(SHOP)
    result = decide(repo, "Where are invoices stored?", "S3", "The web server's disk", "--id", "invoices")
    shown = [(each["id"], each["close"]) for each in result.json["results"]]
    assert (result.code, sorted(shown)) == (0, [("counters", False), ("images", False), ("sessions", False)])
    assert repo.gov("show", "invoices", "--format", "json").json["searched"] == [id for id, _ in shown]


# @scenario record-decision/same-answer
@pytest.mark.parametrize(
    ("texts", "settled"),
    [
        (("How does the SPA remember who is logged in?", "Keep a JWT in localStorage", "Redis sessions"), "sessions"),
        (("Paging for list endpoints", "Offset and limit", "Cursors"), "paging"),
        (("Should removed rows vanish?", "No, soft delete them by setting deleted_at", "Cascades"), "deletes"),
    ],
)
def test_a_debate_that_returns_in_new_words_is_refused(shop, texts, settled):
    result = decide(shop, *texts, "--limit", "1")
    assert (result.code, result.json["unanswered"]) == (1, [settled])
    assert [(each["id"], each["close"]) for each in result.json["results"]] == [(settled, True)]


@pytest.mark.parametrize(
    ("first", "second", "is_refused"),
    [
        ("Where are sessions stored?", "where should we keep a session", True),
        ("Which HTTP client?", "Which HTTP client should we use?", True),
        ("Tabs or spaces?", "Spaces or tabs?", True),
        ("Why?", "Why?", True),
        ("Wo werden die Bilder skaliert?", "Wo skalieren wir Bilder?", True),
        ("日志保留多久？", "日志要保留多久？", True),
        ("How are updates installed?", "When are updates installed?", False),
        ("How are keys stored?", "How are keys used?", False),
        ("How do users log in?", "How do users log out?", False),
        ("What runs before a deploy?", "What runs after a deploy?", False),
        ("Do we support Python 2?", "Do we support Python 3?", False),
        ("Can teachers message pupils?", "Can pupils message teachers?", False),
    ],
)
def test_a_restated_question_is_refused_with_any_answer(repo, first, second, is_refused):
    refusals = record_all(repo, {"first": (first, "Alpha", "Beta"), "second": (second, "Gamma", "Delta")})
    assert refusals == [[], ["first"] * is_refused]


# @scenario record-decision/doubtful
def test_a_doubtful_match_is_pointed_out_and_can_be_superseded_afterwards(shop):
    texts = ["Picture storage", "--recommend", "A database table", "--wrong", "S3", "--id", "pictures"]
    result = shop.gov("decide", *texts)
    assert result.code == 0 and result.out.startswith("images (active, related)")
    remedy = result.out.splitlines()[-1]
    assert remedy == "  gov decide --file decisions/pictures.yaml --supersedes images"
    assert shop.findings() == []
    outcome = shop.gov(*remedy.split()[1:], "--format", "json").json
    assert (outcome["superseded"], outcome["doubtful"]) == (["images"], None)


@pytest.mark.parametrize(("source", "doubtful"), [("source: docs/adr/0003-build.md\n", "build"), ("", None)])
def test_an_imported_record_is_pointed_out_for_an_option_in_its_prose(shop, source, doubtful):
    prose = "context: We also tried Maven, whose parent pom made every module declarative.\n"
    record = f"id: build\nquestion: Build tool\nrecommendation: Gradle\nwrong_pattern: Ant\n{prose}{source}"
    shop.write({"decisions/build.yaml": record})
    outcome = decide(shop, "Is a parent pom more declarative?", "Yes", "Scripts").json
    assert (outcome["unanswered"], outcome["doubtful"]) == ([], doubtful)


def test_decisions_that_give_reasons_in_one_vocabulary_are_not_refused(repo):
    tickets = {
        "replies": (
            "How is an incoming e-mail matched to an existing ticket?",
            "By the In-Reply-To header, then by the tag in the subject",
            "By sender and subject text. Needs no tag, but joins unrelated tickets.",
        ),
        "merging": (
            "What happens to a ticket that is merged into another?",
            "It is kept, marked duplicate, and points at the main ticket",
            "Deleting it after moving its follow-ups. Tidy, but replies to its old e-mails would be lost.",
        ),
    }
    assert record_all(repo, tickets) == [[], []]


def test_what_is_only_related_to_a_recorded_decision_gets_one_line(shop):
    result = shop.gov("decide", "Where are invoices stored?", "--recommend", "S3", "--wrong", "Disk", "--id", "bills")
    heading, *related, _, last = result.out.splitlines()
    assert heading == "related (`gov show ID` prints one):"
    assert sorted(line.split(":")[0].strip() for line in related) == ["counters", "images", "sessions"]
    assert last == "recorded `bills` in decisions/bills.yaml"


def test_a_decision_is_not_hidden_by_those_that_it_replaced(shop):
    latest = "paging"
    for number in range(3):
        assert decide(shop, *SHOP["paging"], "--supersedes", latest, "--id", f"paging-{number}").code == 0
        latest = f"paging-{number}"
    assert decide(shop, "Paging for list endpoints", "Offset and limit", "Cursors").json["unanswered"] == [latest]


def test_the_old_way_of_a_superseded_decision_is_refused_for_its_successor(shop):
    decide(shop, "Which store holds pictures?", "Cloudinary", "Our own bucket", "--supersedes", "images", "--id", "new")
    (result, *_) = decide(shop, "Where are images stored?", "S3", "A vendor").json["results"]
    assert (result["id"], result["close"], result["supersedes"][0]["id"]) == ("new", True, "images")


@pytest.mark.parametrize("file", ["decisions/typed.yaml", "decisions/images.yaml"])
def test_the_commit_warns_by_the_same_rule(shop, file):
    typed = (
        "---\nid: invoices\nquestion: Where are invoices stored?\nrecommendation: S3\nwrong_pattern: Disk\nsearched: []\n"
        "---\nid: pages\nquestion: Paging for lists\nrecommendation: Offset and limit\nwrong_pattern: Cursors\nsearched: []\n"
    )
    before = shop.read(file) if "images" in file else ""
    assert shop.write({file: before + typed}).findings() == [f"warning unsearched-decision {file} pages"]


def test_a_rival_is_found_among_many_that_share_its_words(repo):
    many = "".join(
        f"---\nid: d{n}\nquestion: How does the service sign topic{n} reports?\nrecommendation: With key{n}\n"
        f"wrong_pattern: By hand{n}\n"
        for n in range(400)
    )
    repo.commit({"decisions/many.yaml": many})
    assert decide(repo, "How should the service sign topic77 reports?", "No", "Yes").json["unanswered"] == ["d77"]
    assert decide(repo, "How does the service sign tax reports?", "With a seal", "In ink").code == 0


@pytest.mark.parametrize(
    ("query", "close"),
    [
        ("Where are invoices stored?", []),
        ("How does the API authenticate?", []),
        ("API versioning", []),
        ("where do we keep sessions", ["sessions"]),
        ("use limit and offset", ["paging"]),
    ],
)
def test_a_short_search_is_not_close_for_its_form_or_for_one_word(shop, query, close):
    results = shop.gov("decide", query, "--format", "json").json["results"]
    assert results and [result["id"] for result in results if result["close"]] == close


def test_the_best_are_printed_in_full_and_the_next_as_one_line_each(shop):
    lines = shop.gov("decide", "API stored").out.splitlines()
    brief = lines[lines.index("also related (`gov show ID` prints one):") + 1 : -2]
    assert (sum(line.startswith("  question: ") for line in lines), len(brief)) == (3, 3)
    for line in brief:
        id = line.split(":")[0].strip()
        assert line == f"  {id}: {SHOP[id][0]}  do: {SHOP[id][1]}"


#: Two unrelated questions that share their function words, and a search that inflects a word of the first.
LANGUAGES = {
    "de": ("Wo werden die Sitzungen gespeichert?", "Wo werden die Bilder skaliert?", "Sitzung"),
    "fr": ("Comment est-ce que les journaux sont archivés ?", "Comment est-ce que les prix sont arrondis ?", "l'archive"),
    "es": ("¿Dónde se guardan las notificaciones?", "¿Dónde se calculan las rutas?", "notificación"),
    "it": ("Come si salvano le fatture dei clienti?", "Come si inviano le email dei soci?", "fattura"),
    "pt": ("Onde é que as faturas são guardadas?", "Onde é que as rotas são calculadas?", "guardar"),
    "nl": ("Waar worden de bestanden van een klant bewaard?", "Waar worden de prijzen van een dienst berekend?", "klanten"),
    "pl": ("Gdzie i jak są przechowywane faktury?", "Gdzie i jak są skalowane obrazy?", "fakturami"),
    "ru": ("Где и как мы храним документы?", "Где и как мы считаем налоги?", "документов"),
    "zh": ("我们的会话应该怎么保存？", "我们的图片应该怎么压缩？", "会话过期"),
    "ja": ("画像はどのように圧縮しますか？", "料金はどのように計算しますか？", "画像を縮小する"),
    "ko": ("세션은 어떻게 저장하나요?", "요금은 어떻게 계산하나요?", "세션을 삭제"),
    "hi": ("तस्वीरें कहाँ पर रखी जाती हैं?", "कीमत कहाँ पर जोड़ी जाती है?", "तस्वीरों"),
}  # fmt: skip


# @scenario returning-debate/other-languages
@pytest.mark.parametrize(("first", "second", "query"), LANGUAGES.values(), ids=LANGUAGES)
def test_other_languages_have_their_own_stop_words_and_stems(repo, first, second, query):
    assert record_all(repo, {"first": (first, "Alpha", "Beta"), "second": (second, "Gamma", "Delta")}) == [[], []]
    assert [each["id"] for each in repo.gov("decide", query, "--format", "json").json["results"]] == ["first"]


def test_a_german_decision_among_english_ones_keeps_its_language(shop):
    first, second, query = LANGUAGES["de"]
    assert record_all(shop, {"first": (first, "Alpha", "Beta"), "second": (second, "Gamma", "Delta")}) == [[], []]
    for text, expected in ((query, "first"), ("paginating", "paging")):
        assert [each["id"] for each in shop.gov("decide", text, "--format", "json").json["results"]] == [expected]


def test_the_model_finds_the_same_debate_and_leaves_other_languages_to_the_words(repo, real_model):
    repo.write({"gov.yaml": None})
    if repo.gov("decide", "warm up", "--format", "json").json["mode"] != "hybrid" and not os.environ.get("CI"):
        pytest.skip("the search model is not available")
    assert record_all(repo, SHOP) == [[]] * len(SHOP)
    returning = decide(repo, "Where do uploaded photos go?", "Binary columns in the database", "An object bucket")
    assert returning.json["unanswered"] == ["images"]
    first, second, _ = LANGUAGES["zh"]
    assert record_all(repo, {"first": (first, "用缓存", "用文件"), "second": (second, "用插件", "手工做")}) == [[], []]
