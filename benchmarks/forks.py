"""The least that a confined process for each of these test files can cost.

It forks, confines and calls each test. It reads no library, and grades and reports nothing.
"""

import gc
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

from lemmary.checks.confinement.cell import Cell
from lemmary.checks.installation import installation
from lemmary.model.settings import Limits
from lemmary.parallel import cores, spread


def run_each(files: list[Path]) -> None:
    tests = []
    for file in files:
        names: dict[str, Any] = {}
        exec(file.read_bytes(), names)
        tests.append(names["test_odd_numbers"])
    with tempfile.TemporaryDirectory() as folder:
        (cell := Cell(folder, installation().access())).measure()
        for test in tests:
            if not (child := os.fork()):
                cell.enter(Limits().check_memory_mb << 20)
                test()
                os._exit(0)
            if os.waitpid(child, 0)[1]:
                sys.exit("A test failed.")


if __name__ == "__main__":
    gc.disable()
    files = sorted(Path().glob("test_*.py"))
    spread(run_each, files, max(1, len(files) // cores()), apart=True)()
