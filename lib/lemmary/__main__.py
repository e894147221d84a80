from lemmary.cli import main

main(prog_name="lemmary")
