"""Demands on a check's cases: that a named one occurs, and that they refute a false claim."""

from collections.abc import Iterator
from contextlib import contextmanager

from lemmary.checks.api.errors import Failure, Falsified, Unsound, misuse
from lemmary.checks.api.ledger import Check, Demand, Ledger, current
from lemmary.checks.api.probes import truth
from lemmary.checks.api.scopes import Scope


def require(name: str, condition: object) -> None:
    """Fail the check unless `condition` is true in at least one call with this name."""
    ledger = current()
    with ledger.watching():
        demand = _demand(ledger, ledger.check("require").cases, name)
        demand.met |= truth(condition) and not ledger.inside("variant")


@contextmanager
def refute(name: str) -> Iterator[None]:
    """Fail the check unless an assertion in a block of this name is false at least once."""
    ledger = current()
    demand = _demand(ledger, ledger.check("refute").variants, name)
    variant = ledger.open(Scope("variant", demand.place, {"false variant": name}))
    try:
        yield
    except Falsified as error:
        ledger.raised.pop(id(error), None)
        ledger.abandon(variant)
        demand.met = ledger.scopes[-1].asserted = True
    else:
        ledger.close(variant)


def unmet(check: Check) -> Iterator[Failure]:
    for name, demand in check.cases.items():
        if not demand.met:
            message = f"The required case “{name}” never occurred."
            yield Unsound("case-never-occurred", message, demand.place)
    for name, demand in check.variants.items():
        if not demand.met:
            message = f"The false variant “{name}” was not refuted: no assertion in it was false."
            yield Unsound("variant-survived", message, demand.place)


def _demand(ledger: Ledger, demands: dict[str, Demand], name: str) -> Demand:
    if not isinstance(name, str) or not name.strip():
        raise misuse("A required case or a false variant needs a name, which the page shows.")
    if name not in demands:
        demands[name] = Demand(ledger.caller())
    return demands[name]
