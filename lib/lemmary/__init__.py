"""Lemmary: mathematics that can be trusted."""
