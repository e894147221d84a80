"""Frozen data that knows its file and line. Import each name from its own module."""
