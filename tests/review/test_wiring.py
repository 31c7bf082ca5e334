"""A feature that is wired into an application's main module stays that feature's."""

MAIN = """\
from fastapi import FastAPI

app = FastAPI()


# @story home
@app.get("/")
def home(): ...
"""
LINKS = """\
from fastapi import APIRouter

router = APIRouter()


class Duplicate(Exception): ...


def save(link):
    raise Duplicate(link)


# @story links
@router.post("/links")
def add_link(link):
    save(link)


def on_duplicate(request, error):
    return {"error": "duplicate"}
"""
WIRING = """\
import links

app.include_router(links.router, prefix="/v1", tags=["links"])
app.add_exception_handler(links.Duplicate, links.on_duplicate)
"""
HOME = "stories:\n  - {id: home, want: a home page}\n"


def add_feature(repo, more=""):
    repo.commit({"specs/site.yaml": HOME, "main.py": MAIN})
    spec = HOME + "  - {id: links, want: to keep links}\n"
    repo.write({"specs/site.yaml": spec, "links.py": LINKS, "main.py": MAIN + WIRING + more})
    return repo.gov("review", "--since", "HEAD", "--format", "json").json


def test_wiring_is_no_new_code_of_the_other_stories(repo):
    review = add_feature(repo)
    assert review["findings"] == review["new_code"] == review["shared"] == []
    code = {story["id"]: [change["name"] for change in story["code"]] for story in review["stories"]}
    assert code == {"home": [None], "links": [None, "Duplicate", "save", "add_link"]}


def test_other_top_level_code_is_still_pointed_out(repo):
    review = add_feature(repo, "app.state.admins = ['me@example.com', 'you@example.com']\n")
    assert [(item["stories"], item["lines"]) for item in review["new_code"]] == [(["home"], 1)]
