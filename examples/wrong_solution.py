"""A solution with one common mistake."""


def squeeze(row):
    tiles = [tile for tile in row if tile]
    merged = []
    while tiles:
        tile = tiles.pop(0)
        if tiles and tiles[0] == tile:
            tile += tiles.pop(0)
        merged.append(tile)
    return merged


def left(board):
    return [squeeze(row) + [0] * (n - len(squeeze(row))) for row in board]


def right(board):
    return [[0] * (n - len(squeeze(row))) + squeeze(row) for row in board]


def flip(board):
    return [list(column) for column in zip(*board, strict=True)]


def best(board, moves):
    if moves == 0:
        return max(map(max, board))
    after = [left(board), right(board), flip(left(flip(board))), flip(right(flip(board)))]
    return max(best(next_board, moves - 1) for next_board in after)


n = int(input())
print(best([list(map(int, input().split())) for _ in range(n)], 5))
