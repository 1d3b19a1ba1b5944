"""A solution with the commonest mistake."""


def left(board):
    moved = []
    for row in board:
        tiles = []
        for tile in row:
            if tile == 0:
                continue
            if tiles and tiles[-1] == tile:
                tiles[-1] *= 2
            else:
                tiles.append(tile)
        moved.append(tiles + [0] * (n - len(tiles)))
    return moved


def best(board, moves):
    largest = max(map(max, board))
    if moves == 0:
        return largest
    for _ in range(4):
        largest = max(largest, best(left(board), moves - 1))
        board = [list(row) for row in zip(*board[::-1], strict=True)]
    return largest


n = int(input())
print(best([list(map(int, input().split())) for _ in range(n)], 5))
