const tiles = Array(SIZE).fill(0);
let count = 0;
let canMerge = false;
for (let j = 0; j < LENGTH; j++) {
    const tile = CELL;
    if (tile === 0) continue;
    if (canMerge && tiles[count - 1] === tile) {
        tiles[count - 1] *= 2;
        canMerge = false;
        ON_MERGE
    } else {
        tiles[count] = tile;
        count++;
        canMerge = true;
    }
}
