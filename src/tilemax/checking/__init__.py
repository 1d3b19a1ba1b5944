"""Verdicts, shrinking and diagnosis. Programs are reached only through a `Runner`."""
