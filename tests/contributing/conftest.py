import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest
from click.testing import CliRunner

from lemmary.cli import main
from support import program

CHECKOUT = Path(__file__).parents[2]
SOURCES = ("pyproject.toml", "README.md", "hatch_build.py", ".gitignore", ".npmrc", "package*.json")


@pytest.fixture
def lemmary(tmp_path, monkeypatch):
    """Runs a command in `tmp_path`, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    return run


@pytest.fixture
def git(tmp_path, monkeypatch):
    """Runs git in `tmp_path`, a new repository that none of the user's settings reach."""
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    monkeypatch.setenv("GIT_CONFIG_NOSYSTEM", "1")

    def run(*arguments):
        identity = ["-c", "user.name=Test", "-c", "user.email=test@example.invalid"]
        command = [program("git"), *identity, *arguments]
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    run("init", "--quiet", "--initial-branch=main")
    return run


@pytest.fixture
def commit(git):
    def run():
        git("add", "--all")
        git("commit", "--quiet", "--allow-empty", "--message=Work")

    return run


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """Built from a copy, because the build hook rewrites node_modules and the vendored files."""
    copy = tmp_path_factory.mktemp("source")
    for path in (path for pattern in SOURCES for path in CHECKOUT.glob(pattern)):
        shutil.copy(path, copy)
    for folder in ("lib", "plugins"):
        generated = shutil.ignore_patterns("__pycache__", "vendor")
        shutil.copytree(CHECKOUT / folder, copy / folder, ignore=generated)
    command = [sys.executable, "-m", "build", "--wheel", "--no-isolation"]
    subprocess.run(
        command, cwd=copy, check=True, env=os.environ | {"npm_config_prefer_offline": "1"}
    )
    [built] = copy.glob("dist/*.whl")
    return built


@pytest.fixture(scope="session")
def installed(wheel, tmp_path_factory):
    """The scripts folder of an environment that has the wheel, and borrows our dependencies."""
    home = tmp_path_factory.mktemp("environment")
    venv.create(home, symlinks=os.name != "nt")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    scripts = Path(paths["scripts"])
    python = shutil.which("python", path=scripts)
    pip = [sys.executable, "-m", "pip", "--python", python]
    subprocess.run([*pip, "install", "--quiet", "--no-deps", "--no-index", wheel], check=True)
    # Python reads no .pth file in a folder that is added this way, so the checkout stays out.
    Path(paths["purelib"], "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    return scripts
