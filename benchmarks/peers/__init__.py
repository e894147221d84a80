"""The other site generators, and the plain Markdown that they build."""
