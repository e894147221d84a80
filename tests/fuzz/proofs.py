"""Fuzz the proof parser, the sections and the front matter. It needs atheris, and is no part of CI.

PYTHONPATH=tests python tests/fuzz/proofs.py -max_total_time=60 [CORPUS]
"""

import sys

import atheris

with atheris.instrument_imports(include=["lemmary"]):
    from reading import invariants


def read(data):
    text = data.decode("utf-8", "replace")
    if text.startswith("---"):
        invariants.check_item(text)
    else:
        invariants.check_proof(text.removeprefix("## Proof"))


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
