import json
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lemmary.model.review import Objection

KEY = "sk-test-0123456789abcdef"
PASS = {"objections": [], "verdict": "pass"}


def objecting(at="1.10", text="It does not follow.", verdict="fail"):
    return {"objections": [{"at": at, "text": text}], "verdict": verdict}


def completion(answer=PASS, finish="stop", model="critic", **message):
    content = json.dumps(answer) if isinstance(answer, dict) else answer
    choice = {"finish_reason": finish, "message": {"content": content, **message}}
    return 200, {"model": model, "choices": [choice]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.requests.append(request)
        replies = self.server.replies
        status, body = replies.pop(0) if len(replies) > 1 else replies[0]
        data = (body if isinstance(body, str) else json.dumps(body)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.send_header("Retry-After-Ms", "1")
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def server(monkeypatch):
    """Gives its `replies` in turn, and the last one from then on."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.requests, server.replies = [], [completion()]
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        monkeypatch.setenv("OPENAI_BASE_URL", f"http://127.0.0.1:{server.server_port}/v1")
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield server
        server.shutdown()


def judge(library, *ids, model="critic", code=0):
    return library.run("review", "judge", *ids, "--model", model, "--jobs", "1", code=code)


def test_a_pass_is_shown_and_verifies_nothing(library, server):
    judge(library, "lem-mid")
    verdict = library.verdict("lem-mid")
    assert (verdict.judged, verdict.status) == (True, "unchecked")
    assert verdict.reviews[0].review.by == "critic"
    [request] = server.requests
    sent = request["messages"][1]["content"]
    assert "[F1] [[lem-low]]: terms are even." in sent
    assert "1.10 So none is. [step 1.1]" in sent
    assert "Every term is even" in sent
    assert "It is a double" not in sent
    objection = request["response_format"]["json_schema"]["schema"]["properties"]["objections"]
    assert objection["items"]["properties"]["at"]["enum"] == ["item", "F1", "1.1", "1.10"]


def test_an_objection_lasts_until_the_text_changes(library, server):
    server.replies = [completion(f"```json\n{json.dumps(objecting('Step 1.10'))}\n```")]
    assert "1.10: It does not follow." in judge(library, "lem-mid")
    [standing] = library.verdict("lem-mid").reviews
    assert standing.review.objections == (Objection("1.10", "It does not follow."),)
    library.edit("lem-mid", "So none is", "Hence none is")
    assert library.states("lem-mid") == [("judge", False, "stale")]


def test_only_a_later_audit_overrules(library, server):
    server.replies = [completion(objecting())]
    library.audit("lem-mid")
    judge(library, "lem-mid")
    assert ("judge", False, "current") in library.states("lem-mid")
    library.audit("lem-mid")
    assert ("judge", False, "overruled") in library.states("lem-mid")
    assert "1 already judged" in judge(library, "lem-mid")


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (completion(finish="length"), "cut off"),
        (completion(finish=None), "cut off"),
        (completion(finish="content_filter"), "declined"),
        (completion(None, refusal="No."), "declined"),
        (completion(None), "no verdict"),
        (completion("Looks right to me."), "no verdict"),
        (completion('{"objections": [], "verdict": "pa'), "no verdict"),
        (completion({"verdict": "pass"}), "no verdict"),
        (completion({"objections": [], "verdict": KEY}), "no verdict"),
        (completion('{"a":' + "[" * 100_000), "no verdict"),
        (completion({"objections": [], "verdict": "fail"}), "disagree"),
        (completion(objecting(verdict="pass")), "disagree"),
        (completion(objecting(at="7.7")), "no place"),
        (completion(objecting(text=" ")), "empty"),
        (completion(objecting(text="x" * 5000)), "too long"),
        (completion(model="author-1-2026-01-01"), "wrote the item"),
        ((200, {"choices": []}), "empty"),
        ((200, "<html>"), "no chat completion"),
        ((400, {"error": {"message": f"Too long for {KEY}"}}), "Too long for [key]"),
        ((500, "down"), "answered 500"),
        ((401, {"error": {"message": f"Wrong key {KEY[:12]}***"}}), "refused OPENAI_API_KEY"),
        ((404, {"error": {"message": "No such model"}}), "No such model"),
    ],
)
def test_a_bad_reply_records_nothing(library, server, reply, message):
    server.replies = [reply]
    output = judge(library, "lem-mid", code=1)
    assert message in output
    assert KEY[:12] not in output
    assert not (library.root / "reviews").exists()


def test_a_reply_leaks_no_key_or_path_and_commands_nothing(library, server):
    text = f"{KEY}\n::error::x \x1b[2J ##[group]"
    server.replies = [completion(objecting(text=text), model="/home/someone/small.gguf")]
    output = judge(library, "lem-mid")
    stored = (library.root / "reviews/lem-mid.yml").read_text()
    assert not any(bad in output + stored for bad in (KEY, "/home", "\x1b", "\n::"))
    assert "##[" not in output
    assert "The server ran small.gguf." in stored


@pytest.mark.parametrize("model", ["maker/author-1", "Author-1", "other/author-1:free"])
def test_the_author_is_refused(library, server, model):
    assert "cannot judge it" in judge(library, "lem-mid", model=model, code=2)
    assert server.requests == []
    assert "1 written by this model, 3 passed." in judge(library, model=model)


def test_a_run_retries_resumes_and_skips_what_is_current(library, server):
    server.replies = [(503, "busy"), completion(), completion(finish="length"), (429, "quota")]
    assert "1 passed, 1 not recorded." in judge(library, code=1)
    server.replies = [completion()]
    assert "1 already judged, 3 passed." in judge(library)
    library.edit("lem-low", "is even", "is odd")
    assert "2 already judged, 2 passed." in judge(library)


@pytest.mark.parametrize("key", [None, "", "sk-\n", "sk-é"])
def test_a_missing_or_mangled_key_is_named(library, server, monkeypatch, key):
    monkeypatch.delenv("OPENAI_API_KEY")
    if key is not None:
        monkeypatch.setenv("OPENAI_API_KEY", key)
    assert "OPENAI_API_KEY" in judge(library, code=1)
    assert server.requests == []


def test_a_build_never_loads_the_client(audited):
    script = (
        "import sys, pathlib; from lemmary.assessment import assess;"
        "assess(pathlib.Path(sys.argv[1])); print('openai' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script, audited.root]).strip() == b"False"
