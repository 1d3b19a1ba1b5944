"""The exact solver for 2048 without new tiles."""

__version__ = "0.1.0"
