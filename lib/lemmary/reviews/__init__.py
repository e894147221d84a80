"""Audits and judges' verdicts, and whether each still describes today's text."""
