"""Cases drawn at random, from seeds that depend only on the check's name."""

import random
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import ModuleType
from typing import TYPE_CHECKING, Any

from lemmary.checks.api.errors import Unsound, misuse
from lemmary.checks.api.grids import loop
from lemmary.checks.api.ledger import Ledger, current
from lemmary.checks.api.modules import require_no_result, require_plain
from lemmary.checks.api.scopes import Scope

if TYPE_CHECKING:
    from hypothesis.strategies import SearchStrategy
    from numpy.random import Generator


def draws(cases: int) -> Iterator["Generator"]:
    """Yield a seeded numpy generator `cases` times, and count each as a sampled case."""
    from numpy.random import default_rng

    ledger = current()
    generator = default_rng(ledger.entropy.getrandbits(64))
    numbered = (({"draw": number + 1}, generator) for number in range(cases))
    return loop(ledger, Scope("sample", ledger.caller()), numbered)


def sample(
    *, cases: int = 100, **strategies: "SearchStrategy[Any]"
) -> Callable[[Callable[..., None]], Callable[[], None]]:
    """Make a function of no arguments that runs this one on cases drawn by Hypothesis."""
    ledger = current()
    place = ledger.caller()
    if not strategies:
        raise misuse("@sample needs named strategies, as in @sample(n=st.integers()).")

    def decorate(function: Callable[..., None]) -> Callable[[], None]:
        require_plain(function)

        def sampled() -> None:
            with ledger.watching():
                sweep = ledger.open(Scope("sample", place))
                _explore(ledger, sweep, function, strategies, cases)
                ledger.close(sweep)

        sampled.__name__ = function.__name__
        return sampled

    return decorate


@contextmanager
def seeded(ledger: Ledger, name: str) -> Iterator[None]:
    """Fix every source of randomness that a check is likely to reach for."""
    ledger.entropy = random.Random(name)
    random.seed(ledger.entropy.getrandbits(64))
    # Drawn whether or not numpy is loaded, so that no later seed depends on that.
    legacy = ledger.entropy.getrandbits(32)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(legacy)
    # `default_rng()` takes its seed through this name, and numpy has no setting for that.
    with _replaced(random, "_urandom", ledger.entropy.randbytes):
        yield


@contextmanager
def _replaced(module: ModuleType, name: str, value: object) -> Iterator[None]:
    """`unittest.mock.patch.object`, without its import of asyncio."""
    original = getattr(module, name)
    setattr(module, name, value)
    try:
        yield
    finally:
        setattr(module, name, original)


def _explore(
    ledger: Ledger,
    sweep: Scope,
    function: Callable[..., object],
    strategies: dict[str, "SearchStrategy[Any]"],
    cases: int,
) -> None:
    from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
    from hypothesis.errors import Unsatisfiable
    from hypothesis.internal.conjecture import providers
    from hypothesis.internal.constants_ast import Constants

    last: dict[int, tuple[BaseException, list[Scope]]] = {}

    def run_case(**values: Any) -> None:
        nonlocal last
        case = ledger.open(Scope("case", sweep.place, {name: values[name] for name in strategies}))
        try:
            require_no_result(function.__name__, function(**values))
            ledger.close(case)
        except BaseException as error:
            # Hypothesis catches it in order to shrink it, which is not swallowing it.
            ledger.record(error)
            last = {id(error): ledger.raised.pop(id(error))}
            ledger.abandon(case)
            raise

    vars(run_case).update(vars(function))  # Where Hypothesis keeps an @example.
    shrink = [] if ledger.inside("variant") else [Phase.shrink]
    options = settings(
        settings.get_profile("default"),
        max_examples=cases,
        phases=[Phase.explicit, Phase.generate, *shrink],
        database=None,
        deadline=None,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    test = seed(ledger.entropy.getrandbits(64))(options(given(**strategies)(run_case)))
    try:
        # Hypothesis also draws constants from the source of loaded modules, which would make the
        # cases depend on what the process had imported. It has no setting for that.
        with _replaced(providers, "_get_local_constants", Constants):
            test()
    except Unsatisfiable:
        raise Unsound("empty-grid", "Every sampled case was discarded.", sweep.place) from None
    except BaseException as error:
        if id(error) in last:
            ledger.raised |= last
        raise
