"""Seeded libraries of any size, whose text is nonsense in realistic proportions."""
