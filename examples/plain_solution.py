"""A plain, right solution: first one row, then one move, then the search."""


def slide(row):
    tiles = [tile for tile in row if tile != 0]
    moved = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        moved.append(tile)
    return moved + [0] * (len(row) - len(moved))


def flipped(board):
    return [[row[column] for row in board] for column in range(len(board))]


def move(board, direction):
    if direction == "left":
        return [slide(row) for row in board]
    if direction == "right":
        return [slide(row[::-1])[::-1] for row in board]
    if direction == "up":
        return flipped([slide(column) for column in flipped(board)])
    return flipped([slide(column[::-1])[::-1] for column in flipped(board)])


def search(board, moves_left):
    largest = max(max(row) for row in board)
    if moves_left == 0:
        return largest
    for direction in ("left", "right", "up", "down"):
        largest = max(largest, search(move(board, direction), moves_left - 1))
    return largest


n = int(input())
start = [list(map(int, input().split())) for _ in range(n)]
print(search(start, 5))
