// What a move would leave of the tiles of one exponent, found without playing it. Closing the
// gaps of a lane takes n * n steps for its tiles, but only n for one bit a tile.

typedef struct {
  int tiles;
  int along, across;  // the pairs of them that a next move would merge, on each axis
  int twin_across;    // if the opposite move left the same lanes, against the other wall
  int displaced;      // at most so many lie elsewhere after that move, as triples pair otherwise
  bool merges, triples;
} Forecast;

// One word a lane, and a bit a cell. [0] is the lane after the move, with the wall at the top bit,
// and [1] is the twin's, with the wall at bit 0.
typedef struct {
  Words tiles[2], gaps[2];
} Joined;

INLINE Joined join(const Pieces *pieces, int lane, const int n) {
  const Words length = widen(&pieces->lengths[lane]);
  Words bits = widen(&pieces->bits[0][lane]);
  UNROLLED for (int piece = 1; piece * PIECE_STEPS < n; piece++) {
    bits = bits << widen(&pieces->counts[piece][lane]) | widen(&pieces->bits[piece][lane]);
  }
  const Words room = n < 32 ? ~(Words){0} : (Words)(length < 32), shift = length & 31;
  return (Joined){{bits << (-length & 31), bits}, {room >> shift, room << shift}};
}

// The same, with the twin's in the low half of a long word.
typedef struct {
  _Alignas(LANES) uint64_t tiles[MAX_BOARD_SIZE], gaps[MAX_BOARD_SIZE];
  uint64_t bits[MAX_BOARD_SIZE / 2], seconds[MAX_BOARD_SIZE / 2];  // two lanes a word
} Lanes;

INLINE void join_pieces(const Pieces *pieces, Lanes *lanes, const int n) {
  UNROLLED for (int lane = 0; lane < n; lane += LANES / 4) {
    const Joined joined = join(pieces, lane, n);
    store_pairs(&lanes->tiles[lane], joined.tiles[1], joined.tiles[0]);
    store_pairs(&lanes->gaps[lane], joined.gaps[1], joined.gaps[0]);
    *(Words *)&lanes->bits[lane / 2] = joined.tiles[1];
    *(Words *)&lanes->seconds[lane / 2] = seconds_of_pairs(joined.tiles[1]);
  }
}

INLINE Forecast forecast_move(const Grid *grid, bool backward, int exponent, const int n) {
  Forecast forecast = {0};
  Pieces pieces;
  Lanes lanes;
  const uint8_t *wall = (const uint8_t *)grid + (backward ? n - 1 : 0) * MAX_BOARD_SIZE;
  const int step = backward ? -MAX_BOARD_SIZE : MAX_BOARD_SIZE;
  EACH_CHUNK(lane, n) {
    const Merges merges = follow_lanes(wall + lane, step, lane, exponent, &pieces, n);
    forecast.merges |= lanes_equal(merges.any, splat(0)) != ALL_LANES;
    forecast.triples |= lanes_equal(merges.triples, splat(0)) != ALL_LANES;
    forecast.displaced += sum_lanes(merges.displaced);
  }
  THROUGH_MEMORY(pieces);
  join_pieces(&pieces, &lanes, n);
  THROUGH_MEMORY(lanes);

  // From lane to lane, a tile waits over any gaps for the next tile at its height.
  uint64_t waiting = 0;
  UNROLLED for (int lane = 0; lane < n; lane += 2) {
    uint64_t paired = 0;  // no height ends a pair in both of two lanes
    UNROLLED for (int i = lane; i < lane + 2; i++) {
      paired |= waiting & lanes.tiles[i];
      waiting = (waiting & lanes.gaps[i]) | (~waiting & lanes.tiles[i]);
    }
    forecast.across += count_ones(paired);
    forecast.twin_across += count_ones((uint32_t)paired);
    forecast.along += count_ones(lanes.seconds[lane / 2]);
    forecast.tiles += count_ones(lanes.bits[lane / 2]);
    SO_FAR("r", forecast.across, forecast.twin_across, forecast.along, forecast.tiles);
  }
  forecast.across -= forecast.twin_across;
  return forecast;
}
