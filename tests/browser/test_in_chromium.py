"""One file, so that a parallel run starts one browser and builds each site once."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from lemmary.site.markers import scope

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AUDIT = "axe.run({resultTypes: ['violations'], preload: false}).then(report => report.violations)"
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True}
PAGES = [
    "",
    "guide/",
    "items/lem-square/",
    "items/ex-nine/",
    "items/fs-positive/",
    "library/algebra/",
    "library/algebra/squares/",
    "explorer/",
    "explorer/?item=ex-nine&view=list",
    "status/",
    "bibliography/",
    "404.html",
]
expect.set_options(timeout=20_000)


def search(page, query):
    page.keyboard.press("Escape")
    page.keyboard.press("/")
    page.locator(".md-search__input").fill(query)
    return page.locator(".lm-results a")


def test_math_is_typeset_and_a_tree_node_leads_to_its_item(visit):
    page = visit("items/lem-square/")
    expect(page.locator(".lm-statement .katex-display")).to_be_visible()
    expect(page.locator(".md-nav--primary .katex").first).to_be_attached()
    page.locator(".lm-tree .lm-node", has_text="Squares in").click()
    expect(page.locator("h1 .katex")).to_be_visible()
    assert page.url.endswith("/items/def-square/")


def test_a_click_enlarges_the_tree(visit):
    page = visit("items/lem-top/")
    page.locator(".lm-drawing").click(position={"x": 3, "y": 3})
    expect(page.locator("dialog .lm-node")).to_have_count(31)
    page.keyboard.press("Escape")
    expect(page.locator(".lm-drawing .lm-node")).to_have_count(31)
    assert page.locator("article a[href^=javascript]").count() == 0


@pytest.mark.parametrize("gesture", ["hover", "focus", "tap"])
def test_a_link_previews_its_statement_and_status(visit, gesture):
    page = visit("items/ex-nine/", **(PHONE if gesture == "tap" else {}))
    link = page.locator(".lm-step a.lm-ref")
    getattr(link, gesture)()
    expect(page.locator(".lm-preview .lm-status")).to_have_text("checked")
    expect(page.locator(".lm-preview .katex-display")).to_be_visible()
    assert page.url.endswith("/ex-nine/")
    if gesture == "tap":
        link.tap()
        page.wait_for_url("**/lem-square/")
    page.keyboard.press("Escape")
    expect(page.locator(".lm-preview")).to_have_count(0)


def test_pointing_at_a_step_lights_what_it_uses_and_what_uses_it(visit):
    page = visit("library/algebra/squares/")
    page.locator(f'[id="{scope("lem-square")}step-1.1"]').hover()
    expect(page.locator(".lm-row.used")).to_have_id(scope("lem-square") + "fact-F1")
    expect(page.locator(".lm-row.user")).to_have_id(scope("lem-square") + "step-2.1")


def test_a_link_to_a_step_far_down_a_topic_lands_on_it(visit):
    anchor = scope("lem-long-25") + "step-6.1"
    page = visit(f"library/sums/long/#{anchor}")
    step = page.locator(f'[id="{anchor}"]')
    expect(step.locator(".katex")).to_be_in_viewport()
    page.wait_for_timeout(700)
    assert 40 < step.bounding_box()["y"] < 150
    assert page.locator(".katex").count() < 100


def test_printing_typesets_and_unfolds_everything(visit):
    page = visit("library/sums/long/")
    page.locator(".lm-proof > summary").first.click()
    expect(page.locator(".lm-step").first).to_be_hidden()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    assert page.locator(":is(tex-i, tex-d):not(:has(*)), article details:not([open])").count() == 0


@pytest.mark.parametrize("site", ["plain", "flat"])
def test_search_ranks_an_exact_name_first_and_lists_an_item_once(visit, site):
    page = visit("", site)
    expect(search(page, "square").first.locator("b")).to_have_text("Square")
    expect(search(page, "aardvark")).to_have_text([re.compile("A guide")])
    expect(search(page, "like signs plus")).to_have_text([re.compile("imported.*Signs")])
    expect(search(page, "def-square").first.locator("b .katex")).to_be_visible()
    page.keyboard.press("Enter")
    page.wait_for_url(re.compile(r"/site/items/def-square(/|\.html)$"))


def test_search_filters(visit):
    page = visit("items/lem-square/")
    results = search(page, "square")
    page.get_by_label("Filter by category").select_option("Algebra")
    page.get_by_label("Filter by status").select_option("computed")
    expect(results).to_have_text([re.compile("The square of three")])
    page.get_by_label("Filter by status").select_option("")
    page.get_by_label("Filter by kind").select_option("False statement")
    expect(results).to_have_text([re.compile("false Every square")])


def test_explorer_keeps_its_state_in_the_address(visit):
    page = visit("explorer/")
    nodes = page.locator(".lm-canvas .lm-node")
    expect(nodes).to_have_count(3)
    page.get_by_label("Item").fill("ex-nine")
    page.keyboard.press("Tab")
    expect(nodes).to_have_count(4)
    page.get_by_label("Depth").select_option("all")
    expect(nodes).to_have_count(5)
    nodes.filter(has_text="Signs").click()
    page.get_by_label("Direction").select_option("users")
    assert "item=thm-signs&direction=users&depth=all" in page.url
    page.reload()
    expect(nodes).to_have_count(3)
    page.go_back()
    expect(nodes).to_have_count(2)


def test_explorer_pans_and_zooms(visit):
    page = visit("explorer/?item=lem-top")
    node = page.locator(".lm-node.focus")
    before = node.bounding_box()
    page.get_by_label("Zoom in").click()
    assert node.bounding_box()["width"] == pytest.approx(before["width"] * 1.25, rel=0.02)
    canvas, top = page.locator(".lm-canvas").bounding_box(), node.bounding_box()["y"]
    page.mouse.move(canvas["x"] + 6, canvas["y"] + 200)
    page.mouse.down()
    page.mouse.move(canvas["x"] + 6, canvas["y"] + 100, steps=4)
    assert node.bounding_box()["y"] == pytest.approx(top - 100, abs=6)


def test_reading_order_calls_out_what_is_imported(visit):
    page = visit("items/ex-nine/")
    page.get_by_text("rests on 1 imported result").click()
    lines = page.locator(".lm-reading li")
    expect(lines).to_have_count(5)
    expect(lines.first).to_contain_text("Fields")
    expect(lines.last).to_contain_text("The square of three")
    expect(page.locator(".called-out")).to_have_text([re.compile("Signs imported")])


def test_a_long_reading_order_is_whole_and_is_typeset_on_approach(visit):
    page = visit("explorer/")
    chain = [
        [f"lem-{n}", "lemma", "checked", True, f"<tex-i>x_{{{n}}}</tex-i>", "", "x", [n - 1][:n]]
        for n in range(450)
    ]
    graph = {"kinds": {"lemma": "Lemma"}, "ending": "/", "items": chain}
    page.route("**/graph.json", lambda route: route.fulfill(json=graph))
    page.goto("explorer/?item=lem-449&view=list")
    lines = page.locator(".lm-reading li")
    expect(lines).to_have_count(450)
    expect(lines.first.locator(".katex")).to_be_visible()
    expect(lines.last.locator(".katex")).to_have_count(0)
    lines.last.scroll_into_view_if_needed()
    expect(lines.last.locator(".katex")).to_be_visible()
    assert lines.last.evaluate("li => li.parentNode.start + li.parentNode.children.length") == 451
    page.get_by_label("Direction").select_option("users")
    expect(lines).to_have_count(1)


def test_explorer_labels_a_node_on_approach(visit):
    page = visit("explorer/?item=lem-top", viewport={"width": 1280, "height": 400})
    expect(page.locator(".lm-node.focus")).to_be_visible()
    for _ in range(4):
        page.get_by_label("Zoom in").click()
    label = "document.querySelector('.lm-node > span')"
    shown = f"{label}.checkVisibility({{contentVisibilityAuto: true}})"
    page.wait_for_function(f"!{shown}")
    page.locator(".lm-node").first.focus()
    page.wait_for_function(shown)


def test_instant_navigation(visit):
    page = visit("library/algebra/", "instant")
    page.wait_for_load_state("networkidle")
    page.evaluate("window.same = true")
    page.locator("article a", has_text="Squares").click()
    page.get_by_text("Open item page").nth(1).click()
    expect(page.locator("h1")).to_have_text("A square is nonnegative")
    expect(page.locator(".lm-statement .katex")).to_be_visible()
    page.locator("#fact-F2 .lm-ref").hover()
    expect(page.locator(".lm-preview")).to_contain_text("imported")
    page.get_by_text("Open in the explorer").click()
    expect(page.locator(".lm-canvas .lm-node")).to_have_count(4)
    # Material closes the search 125 ms after a navigation. This timer fires after its one.
    page.evaluate("new Promise(done => setTimeout(done, 200))")
    search(page, "ex-nine").first.click()
    expect(page.locator("h1")).to_have_text("The square of three")
    assert page.evaluate("window.same")


def test_a_topic_has_its_contents_on_a_phone(visit):
    page = visit("library/sums/long/", **PHONE)
    page.locator(".lm-contents > summary").tap()
    page.locator(".lm-contents a", has_text="lem-long-20").tap()
    expect(page.locator("#lem-long-20")).to_be_in_viewport()


def test_without_scripts(visit):
    page = visit("items/lem-square/", java_script_enabled=False)
    expect(page.locator(".lm-statement tex-d")).to_contain_text(r"x^2\ge0")
    expect(page.locator(".lm-badges .lm-status")).to_be_visible()
    expect(page.locator(".lm-tree .lm-node")).to_have_count(4)
    page.goto("explorer/")
    page.locator(".lm-canvas").get_by_text("Sums").click()
    page.wait_for_url("**/library/sums/long/")


@pytest.mark.parametrize("scripts", [True, False])
def test_no_page_scrolls_sideways_on_a_phone(visit, scripts):
    page = visit("", java_script_enabled=scripts, **PHONE)
    for path in PAGES:
        page.goto(path or ".")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
    page.goto("items/fs-positive/")
    assert page.locator("tex-d").evaluate("formula => formula.scrollWidth > 360") == scripts


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_serious(visit, scheme):
    page, found = visit("", color_scheme=scheme), []

    def examine():
        page.wait_for_timeout(300)  # The theme fades its colours in.
        page.add_script_tag(path=AXE)
        for violation in page.evaluate(AUDIT):
            if violation["impact"] in ("serious", "critical"):
                node = violation["nodes"][0]
                found.append((page.url, violation["id"], node["html"], node["failureSummary"]))

    for path in PAGES:
        page.goto(path or ".")
        examine()
    expect(search(page, "square").first).to_be_visible()
    examine()
    assert found == []
