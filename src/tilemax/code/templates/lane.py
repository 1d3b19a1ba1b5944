tiles = [0] * SIZE
count = 0
can_merge = False
for j in range(LENGTH):
    tile = CELL
    if tile == 0:
        continue
    if can_merge and tiles[count - 1] == tile:
        tiles[count - 1] *= 2
        can_merge = False
        ON_MERGE
    else:
        tiles[count] = tile
        count += 1
        can_merge = True
