"""Files that `gen` copies into an ICPC problem package. They run on their own, on Python 3.8+."""
