from lemmary import check, confirm, grid, use

ramsey = use("def-ramsey-number")


@check("1.1", "2.1")
def search_every_colouring():
    confirm({"R(3,3)": ramsey.ramsey(3, 3)})


@check("1.2")
def smaller_graphs_escape():
    for n in grid(n=range(1, 6)):
        assert min(ramsey.monochromatic(red, n) for red in ramsey.colourings(n)) == 0
