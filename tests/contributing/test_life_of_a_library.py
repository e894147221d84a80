"""From `init` to a rename, with the installed wheel and the contributing page's own lemma."""

import json
import re
import subprocess


def test_the_life_of_a_library(installed, git, commit, tmp_path):
    def run(program, *arguments, code=0):
        command = [installed / program, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8")
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout

    def edit(id, old, new):
        path = tmp_path / f"content/items/{id}.md"
        text = path.read_text("utf-8")
        assert old in text
        path.write_text(text.replace(old, new), "utf-8")

    def status(id):
        return json.loads(run("lemmary", "check", "--format", "json"))["items"][id]["status"]

    def page(id):
        return (tmp_path / "site/items" / id / "index.html").read_text("utf-8")

    home = run("python", "-c", "import lemmary; print(lemmary.__file__)")
    assert home.startswith(str(installed.parent))

    run("lemmary", "init", ".")
    run("python", "-m", "mkdocs", "build", "--strict")
    assert "computed" in page("ex-ten-pins")
    commit()

    git("switch", "--quiet", "--create", "odd-squares")
    run("lemmary", "new", "lemma", "lem-odd-square", "--topic", "sums")
    assert "TODO" in run("lemmary", "check", code=1)

    guide = (tmp_path / "content/contributing.md").read_text("utf-8")
    for language, suffix in (("markdown", "md"), ("python", "py")):
        [text] = re.findall(rf"```{language}\n(.*?)```", guide, re.DOTALL)
        (tmp_path / f"content/items/lem-odd-square.{suffix}").write_text(text, "utf-8")
    edit("lem-odd-square", "have $8", "have $16")
    annotations = run("lemmary", "check", "--format", "github", code=1)
    assert "::error file=content/items/lem-odd-square.md,line=11," in annotations
    edit("lem-odd-square", "have $16", "have $8")
    assert status("lem-odd-square") == "checked"
    assert "| `lem-odd-square` | lemma |" in run("lemmary", "diff", "main")

    run("lemmary", "review", "audit", "lem-odd-square", "ex-ten-pins", "--by", "A. Reader")
    assert status("ex-ten-pins") == "verified"
    commit()

    edit("lem-triangular-formula", "For every integer", "For every even integer")
    report = run("lemmary", "diff", "HEAD")
    assert "| `ex-ten-pins` | verified | computed |" in report
    assert "`the statement of lem-triangular-formula changed`" in report

    run("lemmary", "rename", "lem-odd-square", "lem-square-mod-eight")
    assert status("lem-square-mod-eight") == "verified"
    run("python", "-m", "mkdocs", "build", "--strict")
    assert "verified" in page("lem-square-mod-eight")
    assert re.search(r"url=[./]*(items/)?lem-square-mod-eight/", page("lem-odd-square"))
    assert not (tmp_path / "site/reviews").exists()
