"""The page as the test."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from lemmary.checks.api.errors import Failure, Falsified, Unsound, misuse
from lemmary.checks.api.ledger import Check, current
from lemmary.checks.job import Job
from lemmary.model.evidence import Relation


def confirm(
    values: Mapping[str, Any], *, false: Sequence[str] = (), skip: Sequence[str] = ()
) -> None:
    """Evaluate the relations in the statement and the covered steps, with these values.

    Those named in `false` must be false, and those named in `skip` are left alone.
    """
    ledger = current()
    with ledger.watching():
        check = ledger.check("confirm")
        from lemmary.checks.relations.page import ConfirmError, FalseRelation, Page

        if not isinstance(values, Mapping) or isinstance(false, str) or isinstance(skip, str):
            raise misuse(
                '`confirm` takes a dict and lists, as in confirm({"n": 2}, false=["n<1"]).'
            )
        # A variant gets a copy of the page, so that nothing it confirms reaches the reader.
        if in_variant := ledger.inside("variant"):
            page = ledger.variant_page = ledger.variant_page or Page(ledger.job.formulas)
        else:
            page = ledger.page = ledger.page or Page(ledger.job.formulas, ledger.job.prose)
        varying = in_variant or ledger.inside("case")
        try:
            done = page.confirm(values, check.steps, false=false, skip=skip, varying=varying)
        except FalseRelation as error:
            where = f"In step {error.step}" if error.step else "In the statement"
            place = (ledger.job.page, error.line)
            raise Falsified("false-relation", f"{where}: {error}", place) from None
        except ConfirmError as error:
            raise Unsound("cannot-confirm", str(error)) from None
    check.bindings |= dict.fromkeys(done.bindings)
    ledger.held(exact=True, symbolic=done.symbolic, on_page=True)
    if not varying:
        ledger.scopes[-1].grades.add("exact")


def untouched_steps(job: Job, check: Check, relations: Sequence[Relation]) -> Iterator[Failure]:
    """A check that only confirms has not covered a step whose relations all stayed undecided."""
    for step in check.steps if check.only_confirms else ():
        shown = [r for r in relations if not r.is_typed and job.formulas[r.formula][0] == step]
        if shown and all(r.state == "unconfirmed" and not r.cases for r in shown):
            message = (
                f"It claims step {step}, but decided none of that step's relations and asserts "
                f"nothing else. The first is {shown[0].tex}: {shown[0].reason}"
            )
            yield Unsound("step-not-covered", message)
