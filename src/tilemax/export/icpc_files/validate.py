#!/usr/bin/env python3
"""Accepts only input in exactly the statement's format."""

import sys

VALID, INVALID = 42, 43
SIZES = {b"%d" % size: size for size in range(1, 21)}
CELLS = {b"0"} | {b"%d" % (1 << exponent) for exponent in range(1, 11)}


def fault_in(data: bytes) -> str:
    if not data.endswith(b"\n"):
        return "the last line has no line end"
    heading, *lines = data[:-1].split(b"\n")
    if heading not in SIZES:
        return "the first line is not a size from 1 to 20"
    rows = [line.split(b" ") for line in lines]
    if len(rows) != SIZES[heading] or any(len(row) != len(rows) for row in rows):
        return "there are not N rows of N cells, parted by single spaces"
    cells = {cell for row in rows for cell in row}
    if not cells <= CELLS:
        return "a cell is neither 0 nor a power of two from 2 to 1024"
    return "there is no tile" if cells == {b"0"} else ""


if __name__ == "__main__":
    fault = fault_in(sys.stdin.buffer.read())
    sys.stderr.write(fault)
    sys.exit(INVALID if fault else VALID)
