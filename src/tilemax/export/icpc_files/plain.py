#!/usr/bin/env python3
"""Plays every line of moves, keeping each position once."""

from __future__ import annotations

from collections.abc import Iterator

MOVES = 5


def push(row: tuple[int, ...]) -> tuple[int, ...]:
    tiles: list[int] = []
    can_merge = False
    for tile in row:
        if tile == 0:
            continue
        if can_merge and tiles[-1] == tile:
            tiles[-1] *= 2
            can_merge = False
        else:
            tiles.append(tile)
            can_merge = True
    return tuple(tiles + [0] * (len(row) - len(tiles)))


def after_each_move(board: tuple[tuple[int, ...], ...]) -> Iterator[tuple[tuple[int, ...], ...]]:
    # Turning the board does not change the answer, so it is never turned back.
    for _ in range(4):
        yield tuple(map(push, board))
        board = tuple(tuple(row[i] for row in board[::-1]) for i in range(len(board)))


if __name__ == "__main__":
    boards = {tuple(tuple(map(int, input().split())) for _ in range(int(input())))}
    for _ in range(MOVES):
        boards = {after for board in boards for after in after_each_move(board)}
    print(max(tile for board in boards for row in board for tile in row))
