TILE tiles[20] = {0};
int count = 0;
bool canMerge = false;
for (int j = 0; j < LENGTH; j++) {
    TILE tile = CELL;
    if (tile == 0) continue;
    if (canMerge && tiles[count - 1] == tile) {
        tiles[count - 1] *= 2;
        canMerge = false;
        ON_MERGE
    } else {
        tiles[count] = tile;
        count++;
        canMerge = true;
    }
}
