tiles := make([]TILE, SIZE)
count := 0
canMerge := false
for j := 0; j < LENGTH; j++ {
    tile := CELL
    if tile == 0 {
        continue
    }
    if canMerge && tiles[count-1] == tile {
        tiles[count-1] *= 2
        canMerge = false
        ON_MERGE
    } else {
        tiles[count] = tile
        count++
        canMerge = true
    }
}
