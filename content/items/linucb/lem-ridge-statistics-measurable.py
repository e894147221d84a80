"""Under coin-flip noise, F_{t+1}-measurable means: determined by the first t signs."""

from lemmary import check, grid, refute, require, use

bandit = use("def-linear-bandit")

OFFER = [bandit.vector(1, 0), bandit.vector(-1, 1)]


def statistics(run, t):
    return (
        run.ridge[t].V,
        run.ridge[t].growth,
        run.ridge[t].inverse,
        run.S[t],
        run.ridge[t].estimate,
    )


@check("1.1", "2.1", "3.1")
def runs_that_share_a_past_share_its_statistics():
    runs = bandit.coin_runs(bandit.greedy, [OFFER] * 3, theta=bandit.vector(0, 1))
    for u, v, t in grid(u=runs, v=runs, t=range(3), where=lambda u, v, t: u[:t] == v[:t]):
        assert statistics(runs[u], t) == statistics(runs[v], t)
        assert runs[u].A[t + 1] == runs[v].A[t + 1]
        assert runs[u].r[t + 1] == runs[v].r[t + 1]
        require("the round has some regret", runs[u].r[t + 1] > 0)
        with refute("the statistics are known a round earlier"):
            assert statistics(runs[u], t + 1) == statistics(runs[v], t + 1)
