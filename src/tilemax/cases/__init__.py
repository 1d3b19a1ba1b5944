"""Test boards: the contest's limits, and mining and choosing boards within them."""
