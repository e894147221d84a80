"""Rules about structure, never about truth: one small function for each."""
