"""What a Django feature brings besides its view: templates, their scripts, and the URLs of libraries."""

import pytest

SPEC = {"specs/shop.yaml": "stories:\n  - {id: cart, want: to see my cart}\n"}
VIEWS = "shop/views.py"
SCRIPT = "shop/static/shop/cart.js"
CART = "shop/templates/shop/cart.html"
LOADS = "<script src=\"{% static 'shop/cart.js' %}\"></script>"
CODE = "function total() {}\nfunction idle() {}\ndocument.addEventListener('change', total);\n"
RENDERS = "# @story cart\ndef cart(request):\n    return render(request, 'shop/cart.html')\n"
URLS = (
    "from django.urls import include, path\nfrom shop import views\n\nurlpatterns = [\n    path('', views.cart),\n{}]\n"
)


@pytest.mark.parametrize(
    "files",
    [
        {VIEWS: RENDERS, CART: LOADS},
        {VIEWS: "# @story cart\nclass Cart(TemplateView):\n    template_name = 'shop/cart.html'\n", CART: LOADS},
        {VIEWS: RENDERS, CART: '{% extends "base.html" %}', "templates/base.html": LOADS},
        {VIEWS: RENDERS, CART: "{%- include 'shop/total.html' with a=b %}", "shop/templates/shop/total.html": LOADS},
        {VIEWS: "# @story cart\nclass CartForm(Form):\n    class Media:\n        js = ['shop/cart.js']\n"},
    ],
)
def test_a_story_reaches_the_scripts_of_its_templates(repo, files):
    repo.write({**SPEC, **files, SCRIPT: CODE})
    assert repo.findings() == [f"error drift {SCRIPT} idle"]


def test_a_template_that_no_view_names_covers_nothing(repo):
    repo.write({**SPEC, VIEWS: RENDERS, CART: "", "blog/templates/blog/cart.html": LOADS})
    repo.write({SCRIPT: "function total() {}\ntotal();\n"})
    assert repo.findings() == [f"error drift {SCRIPT} total"]


def test_a_template_that_arrives_after_its_view_is_linked(repo):
    repo.write({**SPEC, VIEWS: RENDERS, SCRIPT: "function total() {}\ntotal();\n"})
    assert repo.findings() == [f"error drift {SCRIPT} total"]
    assert repo.write({CART: LOADS}).findings() == []


def test_the_urls_of_a_library_need_a_story_and_the_projects_own_do_not(repo):
    repo.commit({**SPEC, VIEWS: RENDERS, "shop/urls.py": URLS.format("")})
    includes = "    path('more/', include('shop.more')),\n    path('silk/', include('silk.urls', namespace='silk')),\n"
    repo.write({"shop/urls.py": URLS.format(includes), "shop/more.py": "urlpatterns = []\n"})
    assert repo.findings() == ["warning unclaimed shop/urls.py /silk/"]
    assert repo.gov("spec", "link", "cart", "/silk/").code == 0
    assert repo.findings() == []


def test_removing_a_feature_is_told_how_to_retire_its_story(repo):
    repo.commit({**SPEC, VIEWS: RENDERS}).write({VIEWS: None})
    assert "if the feature was removed on purpose, set `status: retired`" in repo.gov("trace").out
    repo.write({"specs/shop.yaml": "stories:\n  - {id: cart, want: to see my cart, status: retired}\n"})
    assert repo.findings() == []


@pytest.mark.parametrize("operator", ["==", "!=", ">="])
def test_a_comparison_gives_no_value_to_a_path_that_is_known_at_run_time(repo, operator):
    source = f"""
        from fastapi import APIRouter

        def page(): ...

        def build(path):
            router = APIRouter()
            if path {operator} "/home":
                router.add_api_route(path, page)
    """
    surfaces = repo.write({"app.py": source}).gov("surfaces", "--format", "json").json["surfaces"]
    assert [surface["name"] for surface in surfaces] == ["GET /{path}"]
