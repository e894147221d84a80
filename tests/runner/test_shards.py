import pytest
from click.testing import CliRunner

from lemmary.checks import results as results_module
from lemmary.checks.shards import Shard
from lemmary.cli.check import command
from runner.making import checked, library, source, statuses
from support import item, write


@pytest.fixture
def root(tmp_path, monkeypatch):
    monkeypatch.setattr(results_module, "machine_digest", lambda: "steady")
    (tmp_path / "checkout/.git").mkdir(parents=True)
    root = library(
        tmp_path / "checkout/content", a="print(7); assert 1 + 1 == 3", b="pass", c="pass"
    )
    return write(root, {"items/b.md": item(deps="[a]")})


@pytest.fixture
def check(root, tmp_path_factory):
    def invoke(*arguments):
        """Each time on a machine with an empty cache."""
        env = {"LEMMARY_CACHE_DIR": str(tmp_path_factory.mktemp("cache"))}
        words = ["--library", root, *arguments]
        return CliRunner().invoke(command, list(map(str, words)), env=env, catch_exceptions=False)

    return invoke


@pytest.fixture
def saved(check, tmp_path):
    folder = tmp_path / "results"
    runs = [check("--shard", f"{n}/2", "--results", folder / str(n)) for n in (1, 2)]
    assert [run.exit_code for run in runs] == [1, 0]
    return folder


@pytest.mark.parametrize("count", [1, 3, 40])
def test_shards_share_the_checks_out_evenly(count):
    ids = [f"i{n}" for n in range(20)]
    shares = [Shard(n + 1, count).share(ids) for n in range(count)]
    assert sorted(id for share in shares for id in share) == sorted(ids)
    assert max(map(len, shares)) - min(map(len, shares)) <= 1


def test_merging_reruns_nothing_and_gives_the_same_verdicts(check, saved):
    merged = check("--results", saved, "--format", "json")
    assert "Ran 0 checks, reused 3." in merged.stderr and merged.exit_code == 1
    assert statuses(merged.stdout) == {"a": "failing", "b": "blocked", "c": "checked"}


def test_a_build_finds_the_results_through_the_environment(root, saved, monkeypatch):
    monkeypatch.setenv("LEMMARY_RESULTS", str(saved))
    assert [checked(root)[1], checked(root, cache=False)[1]] == [0, 3]


def test_a_result_counts_only_under_its_key(root, saved, monkeypatch):
    write(root, {"items/c.py": source("assert 1 + 1 == 4")})
    results, ran = checked(root, merge=saved)
    assert ran == 1 and not results["c"].passed
    monkeypatch.setattr(results_module, "machine_digest", lambda: "other packages")
    assert checked(root, merge=saved)[1] == 3


def test_a_shard_claims_no_status_that_another_could_overturn(check):
    assert statuses(check("--shard", "2/2", "--format", "json").stdout) == {}


def test_results_that_cannot_be_trusted_are_refused(check, root, saved):
    next(saved.rglob("*.results")).write_bytes(b"\x92\xa1x\xc4\x01\x80")
    for arguments, cause in [
        (["--results", saved], "damaged"),
        (["--results", saved / "absent"], "holds no results"),
        (["--results", root.parent / "results"], "forged"),
        (["--results", root.parent / "results", "--shard", "1/2"], "forged"),
        (["--results", saved, "--no-cache"], "cannot reuse"),
        *((["--shard", text], "I/N") for text in ("0/2", "3/2", "1", "a/b", "1/0")),
    ]:
        run = check(*arguments)
        assert run.exit_code == 2 and cause in run.stderr


def test_a_run_states_its_protections_and_shows_what_a_failing_check_printed(check):
    output = check().stdout
    assert "Checks are " in output and "output of a\n  | 7\n" in output
