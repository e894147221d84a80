"""Fuzz the evaluator behind `confirm`. It needs atheris, and is no part of CI.

PYTHONPATH=tests python tests/fuzz/formulas.py -max_total_time=60 -timeout=20 [CORPUS]
"""

import sys

import atheris

with atheris.instrument_imports(include=["lemmary"]):
    from relations import invariants


def evaluate(data):
    """A byte is an ASCII character, or else stands for a whole piece of TeX."""
    pieces = invariants.PIECES
    tex = "".join(chr(b) if b < 128 else pieces[(b - 128) % len(pieces)] + " " for b in data)
    invariants.check_formula(tex)


if __name__ == "__main__":
    atheris.Setup(sys.argv, evaluate)
    atheris.Fuzz()
