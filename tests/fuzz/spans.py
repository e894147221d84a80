"""Fuzz the span scanner and the macros. It needs atheris, and is no part of CI.

PYTHONPATH=tests python tests/fuzz/spans.py -max_total_time=60 [CORPUS]
"""

import sys

import atheris

with atheris.instrument_imports(include=["lemmary"]):
    from reading import invariants


def read(data):
    text = data[1:].decode("utf-8", "replace")
    invariants.check_spans(text, page=data[:1] == b"p")


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
