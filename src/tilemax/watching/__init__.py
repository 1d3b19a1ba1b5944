"""Watching a program's own board: probes, the trace that they write, and what it shows."""
