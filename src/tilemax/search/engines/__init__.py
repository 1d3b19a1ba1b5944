"""The engines: each finds a line of at most k moves that makes a tile, or proves there is none."""
