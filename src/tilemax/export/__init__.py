"""Files for others to use: test packs, and the one-file solution."""
