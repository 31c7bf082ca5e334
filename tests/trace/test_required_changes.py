"""A rule by which a change to some files needs a change to others."""

import pytest

RULE = "text: A model change needs a migration.\npaths: [models.py]\nrequires_change: [migrations/]\n"
MODEL = "# @untraced a sample\n\nclass Item:\n    name = text()\n"
CHANGED = MODEL + "    due = date()\n"
REFUSED = ["error rule-violation shop/models.py migrate"]


@pytest.fixture
def shop(repo):
    return repo.commit({"rules/migrate.yaml": RULE, "shop/models.py": MODEL, "shop/migrations/1.sql": "select 1;"})


# @scenario required-changes/migration
def test_a_change_needs_its_companion(shop):
    assert shop.stage({"shop/models.py": CHANGED}).findings("--staged") == REFUSED
    assert shop.write({"shop/migrations/2.sql": "select 2;"}).findings() == []
    assert shop.findings("--staged") == REFUSED
    assert shop.stage().findings("--staged") == []


def test_it_is_judged_since_the_base(shop):
    shop.git("switch", "-qc", "feature")
    assert shop.commit({"shop/models.py": CHANGED}).findings() == []
    assert shop.findings("--since", "main") == REFUSED
    assert shop.commit({"shop/migrations/2.sql": "select 2;"}).findings("--since", "main") == []


@pytest.mark.parametrize(
    "files",
    [
        {"shop/models.py": MODEL.replace("text()", "text( )  # Shown in lists.")},
        {"shop/models.py": MODEL.replace("\n", "\r\n").encode()},
        {"shop/models.py": None, "store/models.py": MODEL},
        {"shop/views.txt": "x"},
    ],
)
def test_what_is_no_change_to_a_model(shop, files):
    assert [line for line in shop.stage(files).findings("--staged") if "rule-violation" in line] == []


def test_deleting_a_model_counts_and_deleting_a_migration_does_not(shop):
    shop.write({"other/models.py": MODEL + "# Another.\n"}).commit()
    shop.write({"shop/migrations/keep.txt": "x"}).commit()
    assert shop.stage({"shop/models.py": None, "shop/migrations/1.sql": None}).findings("--staged") == REFUSED


def test_the_way_out_is_recorded_and_serves_once(shop):
    allowed = CHANGED + "    # @allow migrate it is not stored\n    extra = 1\n"
    assert shop.stage({"shop/models.py": allowed}).findings("--staged") == [
        "warning exemption-added shop/models.py migrate"
    ]
    assert shop.commit().stage({"shop/models.py": allowed + "    more = 2\n"}).findings("--staged") == REFUSED


def test_a_guideline_warns_and_loosening_the_rule_is_recorded(shop):
    shop.commit({"rules/migrate.yaml": RULE + "kind: guideline\n"})
    assert shop.write({"shop/models.py": CHANGED}).findings() == ["warning rule-violation shop/models.py migrate"]
    shop.write({"rules/migrate.yaml": RULE.replace("[migrations/]", "[migrations/, '*.py']") + "kind: guideline\n"})
    assert shop.findings() == ["warning exemption-added rules/migrate.yaml migrate"]
