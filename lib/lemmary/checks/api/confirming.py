"""The page as the test."""

from collections.abc import Mapping, Sequence
from typing import Any

from lemmary.checks.api.errors import Falsified, Unsound, misuse
from lemmary.checks.api.ledger import current


def confirm(
    values: Mapping[str, Any], *, false: Sequence[str] = (), skip: Sequence[str] = ()
) -> None:
    """Evaluate the relations in the statement and the covered steps, with these values.

    Those named in `false` must be false, and those named in `skip` are left alone.
    """
    from lemmary.checks.relations.page import ConfirmError, FalseRelation, Page

    ledger = current()
    with ledger.watching():
        check = ledger.check("confirm")
        if not isinstance(values, Mapping) or isinstance(false, str) or isinstance(skip, str):
            raise misuse(
                '`confirm` takes a dict and lists, as in confirm({"n": 2}, false=["n<1"]).'
            )
        # A variant gets a copy of the page, so that nothing it confirms reaches the reader.
        if in_variant := ledger.inside("variant"):
            page = ledger.variant_page = ledger.variant_page or Page(ledger.job.formulas)
        else:
            page = ledger.page = ledger.page or Page(ledger.job.formulas)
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
    ledger.held(exact=True, grade="symbolic" if done.symbolic else None)
    if not varying:
        ledger.held(grade="exact")
