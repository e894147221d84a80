"""Whole builds of the main library, beside the peers'."""

import shutil
from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.measuring import Figure, size
from benchmarks.peers.builders import Material
from benchmarks.tables import Line
from lemmary.site.environment import environment
from lemmary.site.figures import Figures

MEGABYTES = 700


def cold(bench: Bench) -> Iterator[Line]:
    """Cold builds, with no cache and no site/, and the sizes of the sites"""
    project = bench.main

    def keeping_figures() -> Figure:
        shutil.rmtree(project.site)
        for stage in project.cache.iterdir():
            if stage.name != "figures":
                shutil.rmtree(stage)
        return project.build()

    ours = {"Cold build": bench.median(project.cold)}
    figures = len(Figures(project.library, environment()).places)
    drawn = len(list(project.cache.glob("figures/*")))
    note = f"{len(project.pages):,} item and topic pages, {drawn} of {figures} TeX figures drawn"
    yield Line("Cold build", ours["Cold build"], note=note)
    if drawn:
        work = "Cold but for the TeX figures"
        ours[work] = bench.median(keeping_figures)
        yield Line(work, ours[work], note="the peers draw none")
    yield Line("Size of the site", our_size := size(project.site))
    for name, peer in bench.rivals.items():
        if isinstance(peer, str):
            yield Line(name, note=peer)
            continue
        theirs = bench.median(peer.cold)
        for work, figure in ours.items():
            yield Line(f"{work}, against {peer.name}", figure, theirs, faster=peer.target)
        target = 1 if isinstance(peer, Material) else None
        yield Line(f"Size, against {peer.name}", our_size, size(peer.site), faster=target)


def memory(bench: Bench) -> Iterator[Line]:
    """Peak memory of a cold build, all processes together"""
    yield Line("Peak memory", ours := bench.main.memory(), at_most=MEGABYTES)
    for name, peer in bench.rivals.items():
        if isinstance(peer, str):
            yield Line(name, note=peer)
        else:
            yield Line(f"Against {peer.name}", ours, peer.memory())
