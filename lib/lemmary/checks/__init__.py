"""Checks: the API that authors write against, and the runner."""
