"""The life of a library: starting it, adding and renaming items, and reporting on a change."""
