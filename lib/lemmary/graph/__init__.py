"""The dependency graph, and what is computed from it."""
