import pytest
from shop import CODE, MONEY, project, refused, task

WORKFLOW = "steps: [{name: plan, gates: [plan]}, {name: implement, gates: [reuse]}]\n"
OWN = "# @story totals\ndef total(prices):\n    return round(sum(prices), 2)\n"
TILL = "# @story prices\nclass Till:\n    def ring(self):\n        return 1\n\n    def shut(self):\n        return 2\n"


def with_verdicts(repo, *verdicts):
    project(repo, {".gov/workflows/w.yaml": WORKFLOW, "shop/till.py": TILL})
    folder = task(repo, "start", "Totals", "--story", "totals", "--workflow", "w")["folder"]
    return repo.write(
        {f"{folder}/plan.yaml": f"actions: [{{do: x, story: totals}}]\nsymbols: [{', '.join(verdicts)}]\n"}
    )


@pytest.mark.parametrize(
    ("verdict", "problem"),
    [
        ("{need: x, use: consume}", "CONSUME needs `symbol:`, as PATH:NAME"),
        ("{need: x, use: Extend, symbol: nothing}", "`nothing` did not exist before the task"),
        ("{need: x, use: DIVERGENT}", "DIVERGENT needs `why:`, the reason that what exists will not do"),
        (
            "{need: round money to cents, use: new_ok}",
            "`round money to cents` is not new: see shop/money.py:round_to_cents",
        ),
    ],
)
def test_an_unsound_verdict_stops_the_plan(repo, verdict, problem):
    assert refused(with_verdicts(repo, verdict)) == [f"plan: plan.yaml:2: {problem}"]


# @scenario reuse-gate/rewritten
@pytest.mark.parametrize("name", ["round_to_cents", "shop.money.round_to_cents", "shop/money.py::round_to_cents"])
def test_a_consume_that_was_rewritten_is_refused(repo, name):
    task(with_verdicts(repo, f"{{need: x, use: CONSUME, symbol: '{name}'}}"), "next")
    repo.write({"shop/basket.py": "from shop.money import round_to_cents\n" + OWN})
    assert refused(repo) == [f"reuse: plan.yaml:2: CONSUME `{name}`, yet nothing that the task wrote uses it"]
    assert task(repo.write({"shop/basket.py": CODE}), "next")["status"] == "closed"


def test_a_consumed_method_must_be_called(repo):
    task(with_verdicts(repo, "{need: x, use: CONSUME, symbol: Till.ring}"), "next")
    code = "from shop.till import Till\n# @story totals\ndef total():\n    return Till().shut()\n"
    assert len(refused(repo.write({"shop/basket.py": code}))) == 1
    task(repo.write({"shop/basket.py": code.replace("shut", "ring")}), "next")


@pytest.mark.parametrize("files", [{"shop/basket.py": CODE}, {"shop/money.py": MONEY.replace(", 2)", ", 3)")}])
def test_extend_means_wrapped_or_changed(repo, files):
    task(with_verdicts(repo, "{need: x, use: EXTEND, symbol: round_to_cents}"), "next")
    repo.write({"shop/basket.py": OWN})
    assert refused(repo) == ["reuse: plan.yaml:2: EXTEND `round_to_cents`, yet it was neither changed nor wrapped"]
    task(repo.write(files), "next")


def test_only_new_public_functions_need_a_verdict(repo):
    task(with_verdicts(repo, "{need: weigh a parcel, use: NEW-OK, symbol: weigh}"), "next")
    helpers = "".join(f"\n\ndef {name}(x):\n    return x + {n}\n" for n, name in enumerate(["_small", "weigh", "ship"]))
    repo.write({"shop/basket.py": OWN + helpers, "shop/till.py": None, "shop/moved.py": TILL})
    assert refused(repo) == ["reuse: shop/basket.py: `ship` is new, and the plan has no verdict on it"]
