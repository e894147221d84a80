import json
import re

import pytest

from lemmary.site.markers import scope
from sites import CONFIG, build, dead_links, in_order, library, page, words


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    config = CONFIG + "site_url: https://example.org/maths/\nrepo_url: https://github.com/o/r\n"
    return build(library(tmp_path_factory.mktemp("pages"), config=config))


def test_item_page_has_its_parts_in_order(site):
    assert in_order(
        words(page(site, "items/lem-square")),
        *("Lemma", "Statement: AI-adapted", "Proof: AI-generated", "Pipeline-generated"),
        "How statement and proof provenance work",
        *("checked", "precheck pass", "exhaustive · 10 cases · 1 of 3 steps"),
        "rests on 1 imported result",
        *("A square is nonnegative", "Statement", "Statement references", "Facts & Assumptions"),
        *("Given", "F1", "F2", "Proof", "1.1", "check: exhaustive", "1.2", "no check", "2.1", "∎"),
        *("Check", "The check passes", "def small_numbers", "Depends on", "Signs"),
        *("Used by", "The square of three", "Cited to discharge well-definedness by Squares"),
        *("Dependency tree · two levels", "3 results within two steps"),
        *("Sources", "Euclid, Elements, Book II (standard reference, not scraped)"),
        *("Previous", "Squares in", "Next", "The square of three", "Edit this item", "Cite this"),
    )


def test_topic_page_has_its_parts_in_order(site):
    assert in_order(
        words(page(site, "library/algebra/squares")),
        "How statement and proof provenance work",
        "3 results · 1 computed · 1 checked · 1 unchecked · 0 also independently AI-judged",
        "· 2 rest on unproved results",
        *("1 · Prerequisites", "Fields", "2 · Summary", "3 · Logical flowchart"),
        *("4 · Definitions, theorems and proofs", "Open item page →", "A square is nonnegative"),
        *("5 · Examples, counterexamples and false statements", "The square of three"),
        *("Sources", "Elements"),
    )


def test_topic_without_summary_or_examples(site):
    text = words(page(site, "library/algebra/fields"))
    assert in_order(text, "1 · Prerequisites", "2 · Logical flowchart", "4 · Examples", "None yet.")
    assert "Summary" not in text
    assert "✓" not in text


def test_tags_and_mentions_link_to_their_fact_step_or_equation(site):
    html = page(site, "items/lem-square")
    for link in ('"#fact-F1">F1<', '"#step-1.2">step 1.2<', '"#step-1.1">1.1<', '"#eq-1"'):
        assert f"href={link}" in html
    assert f'href="#{scope("lem-square")}step-1.2"' in page(site, "library/algebra/squares")


def test_tree_puts_each_node_at_its_shortest_distance(site):
    tree = page(site, "items/ex-nine").partition('class="lm-tree"')[2].partition("</figure>")[0]
    columns = [re.findall(r'href="\.\./([^/]*)/"', part) for part in tree.split("<svg")]
    assert columns == [["def-square", "thm-signs"], ["lem-square"], ["ex-nine"]]


def test_confirmed_and_false_relations_are_marked(site):
    html = page(site, "items/ex-nine")
    assert re.search(r'<tex-i class="confirmed"[^>]*>a\^2=9', html)
    assert re.search(r'<tex-i class="refuted"[^>]*>a&lt;2</tex-i><span class="lm-false"', html)
    assert in_order(words(html), "computed", "prose between the formulas is not checked", "a=3")
    assert "<th><tex-i>n^2</tex-i></th>" in html


def test_false_statement_is_marked_wherever_it_is_shown(site):
    assert "<title>False: Every square is positive" in page(site, "items/fs-positive")
    for path in ("items/fs-positive", "items/def-square", "library/algebra/squares"):
        html = page(site, path).partition("<body")[2].partition("<main")[2]
        for shown in re.finditer(r"(.{0,90})>?Every square is positive</(?:a|h\d|span)>", html):
            assert "false" in shown[1].lower()
    assert "This statement is false." in words(page(site, "library/algebra/squares"))


def test_each_stamped_page_has_its_own_head_and_sitemap_entry(site):
    html = page(site, "items/def-square")
    assert "<title>Squares in ℝ - Test</title>" in html
    assert '<meta name="description" content="The square of x∈ℝ is x²=x· x.">' in html
    assert '<link rel="canonical" href="https://example.org/maths/items/def-square/">' in html
    assert 'href="https://github.com/o/r/edit/main/content/items/def-square.md"' in html
    assert 'data-md-component="source"' not in html
    sitemap = (site / "sitemap.xml").read_text()
    for path in ("items/def-square/", "library/algebra/", "library/algebra/squares/", "status/"):
        assert f"<loc>https://example.org/maths/{path}</loc>" in sitemap


def test_navigation_follows_the_reading_order_and_marks_the_home_topic(site):
    assert in_order(page(site, "library/algebra/squares"), "Home", "Algebra", "Fields", "Squares")
    active = re.search(
        r'<a href="([^"]*)" class="md-nav__link md-nav__link--active">', page(site, "items/ex-nine")
    )
    assert active[1] == "../../library/algebra/squares/"


def test_overviews(site):
    assert in_order(words(page(site, "")), "6 items in 2 topics", "Algebra", "Fields", "verified")
    assert in_order(words(page(site, "library/algebra")), "Algebra", "All about", "Fields")
    assert in_order(words(page(site, "status")), "Nothing is failing", "Results by topic")
    assert in_order(words(page(site, "bibliography")), "Elements", "Cited by 1 item", "A square")


def test_alias_redirects(site):
    assert "url=../def-square/" in page(site, "items/def-power-two")


def test_export(site):
    data = json.loads((site / "library.json").read_text())
    assert data["version"] == 1
    assert data["items"]["ex-nine"]["status"] == "computed"
    evidence = data["items"]["lem-square"]["evidence"]
    assert evidence["check"]["classes"] == [{"grade": "exhaustive", "cases": 10, "steps": 1}]
    assert ["lem-square", "ex-nine", "dependency"] in data["edges"]
    assert ["lem-square", "def-square", "justification"] in data["edges"]


def test_no_link_is_dead(site):
    assert dead_links(site) == []
