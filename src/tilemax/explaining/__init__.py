"""Findings: what went wrong in each part, step by step, and at which line."""
