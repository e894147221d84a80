from contextlib import closing

import pytest

from lemmary.checks.runner import Runner


@pytest.fixture(scope="package")
def runner():
    with closing(Runner()) as shared:
        yield shared


@pytest.fixture(autouse=True)
def own_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("LEMMARY_CACHE_DIR", str(folder))
    monkeypatch.delenv("LEMMARY_RESULTS", raising=False)
    return folder
