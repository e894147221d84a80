"""Lemmary beside its peers, on a given library or a generated one. Run it with `make bench`."""
