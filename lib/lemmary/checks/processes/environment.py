"""The environment of a template. Nothing in it comes from the caller's, bar what Python needs."""

import os
import site
import sys
import sysconfig

from lemmary.cache import PACKAGE

_NEEDED_TO_START = ("SYSTEMROOT", "LD_LIBRARY_PATH")
# Many threads of BLAS hang under a cap on memory, and the cores are taken by other checks.
_ONE_THREAD = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "MALLOC_ARENA_MAX")


def clean_environment(work: str) -> dict[str, str]:
    environment = {
        **{name: os.environ[name] for name in _NEEDED_TO_START if name in os.environ},
        **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP"), work),
        **dict.fromkeys(_ONE_THREAD, "1"),
        "PATH": "",
        "LD_BIND_NOW": "1",  # Or else every child looks the same symbols up again.
        "LC_ALL": "C.UTF-8",
        "TZ": "UTC0",
        "PYTHONHASHSEED": "0",
        "PYTHONUTF8": "1",
        "PYTHONUNBUFFERED": "1",
        "MPLBACKEND": "agg",
        "MPL_IGNORE_SYSTEM_FONTS": "1",
    }
    if site.ENABLE_USER_SITE:
        environment["PYTHONUSERBASE"] = site.getuserbase()
    return environment


def python_running(module: str) -> list[str]:
    """The command that calls `main` in a module of this very copy of Lemmary."""
    home = str(PACKAGE.parent)
    first = "" if home == sysconfig.get_path("purelib") else f"sys.path.insert(0, {home!r}); "
    return [sys.executable, "-P", "-c", f"import sys; {first}from {module} import main; main()"]
