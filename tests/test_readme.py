import json
import re
from pathlib import Path

from click.testing import CliRunner

from lemmary.cli import main
from support import write

ROOT = Path(__file__).parents[1]


def test_the_example_is_computed_and_a_changed_number_fails_at_its_line(tmp_path):
    blocks = re.findall(
        r"`content/(\S+)`:\n\n```\w+\n(.*?)```", (ROOT / "README.md").read_text(), re.S
    )
    files = dict(blocks)

    def check():
        arguments = ["check", "--format", "json", "--library", str(write(tmp_path, files))]
        return json.loads(CliRunner().invoke(main, arguments).stdout)

    assert check()["items"]["ex-update"]["status"] == "computed"
    files["items/ex-update.md"] = files["items/ex-update.md"].replace("1=5", "1=6")
    assert [d["line"] for d in check()["diagnostics"] if d["severity"] == "error"] == [14]


def test_every_link_between_the_documents_leads_somewhere():
    for document in [ROOT / "README.md", *ROOT.glob("docs/*.md")]:
        prose = re.sub(r"```.*?```|`[^`]*`", "", document.read_text(), flags=re.S)
        for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
            target = document.parent / file if file else document
            assert target.is_file(), (document, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                slugs = [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]
                assert anchor in slugs, (document, file, anchor)
