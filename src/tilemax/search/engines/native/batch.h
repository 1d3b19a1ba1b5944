// Operations on a vector of boards at once. Byte b of every vector belongs to board b, so vectors
// are full at any size, and to turn the boards is to read the vectors in another order.
// A batch is n lanes of n vectors. Beyond 20x20, it no longer fits in a first-level cache.

// For each board, the critical tiles that the next move on each axis would leave single.
typedef struct {
  Vector along, across, twin_across;  // up to 255
} Singles;

// A lane's bits fill a word, so there are four rounds, each for one byte of every word.
INLINE Words widen_round(const uint8_t *bytes, int round) {
  return (Words)load(bytes) >> 8 * round & 255;
}

// The sum of each word's bytes, up to 255, at byte `round`.
INLINE Vector narrow_round(Bytes bytes, int round) {
  const Vector halves = add_up_to_255((Vector)bytes, (Vector)((Words)bytes >> 16));
  return (Vector)(((Words)add_up_to_255(halves, (Vector)((Words)halves >> 8)) & 255) << 8 * round);
}

INLINE void count_singles(const Pieces *pieces, int round, Singles *singles, const int n) {
  const Words one = (Words){0} + 1;
  Words waiting[2] = {{0}, {0}};  // for each twin, as in forecast_move
  Bytes along = {0}, across[2] = {{0}, {0}};
  for (int lane = 0; lane < n; lane += 2) {
    Words dropped[2] = {{0}, {0}};  // no height drops a tile in both of two lanes
    UNROLLED for (const Pieces *own = pieces + lane; own < pieces + lane + 2; own++) {
      Words bits = widen_round(own->bits[0], round);
      UNROLLED for (int piece = 1; piece * PIECE_STEPS < n; piece++) {
        bits = shift_left(bits, widen_round(own->counts[piece], round)) |
               widen_round(own->bits[piece], round);
      }
      const Words seconds = seconds_of_pairs(bits);
      along += ones_in_bytes(bits & ~(seconds | seconds >> 1));
      // The move's wall is at bit n - 1, and its twin's at bit 0.
      const Words length = widen_round(own->lengths, round), room = (uint32_t)n - length;
      const Words tiles[2] = {shift_left(bits, room), bits};
      const Words gaps[2] = {shift_left(one, room) - 1, -shift_left(one, length)};
      UNROLLED for (int twin = 0; twin < 2; twin++) {
        dropped[twin] |= waiting[twin] & ~(tiles[twin] | gaps[twin]);
        waiting[twin] = (waiting[twin] & gaps[twin]) | (~waiting[twin] & tiles[twin]);
      }
    }
    UNROLLED for (int twin = 0; twin < 2; twin++) across[twin] += ones_in_bytes(dropped[twin]);
  }
  singles->along |= narrow_round(along, round);
  singles->across |= narrow_round(across[0] + ones_in_bytes(waiting[0]), round);
  singles->twin_across |= narrow_round(across[1] + ones_in_bytes(waiting[1]), round);
}

// The singles after the forward move and its twin, which are not played.
INLINE Merges forecast_batch(const Vector *cells, int exponent, Singles *singles, const int n) {
  Pieces pieces[n];
  Merges all = {0};
  for (int lane = 0; lane < n; lane++) {
    const Merges own =
        follow_lanes((const uint8_t *)(cells + lane * n), LANES, 0, exponent, &pieces[lane], n);
    all = (Merges){all.any | own.any, all.triples | own.triples,
                   add_up_to_255(all.displaced, own.displaced)};
  }
  *singles = (Singles){{0}, {0}, {0}};
  UNROLLED for (int round = 0; round < 4; round++) count_singles(pieces, round, singles, n);
  return all;
}

// Plays a move in place, backward on the boards so marked, and gives their largest exponents.
INLINE Vector slide_batch(Vector *cells, Vector backward, const int n) {
  const Mask forward = equal(backward, splat(0));
  Vector largest = {0};
  for (Vector *lane = cells; lane < cells + n * n; lane += n) {
    Vector tiles[MAX_BOARD_SIZE], slots[MAX_BOARD_SIZE];
    UNROLLED for (int i = 0; i < n; i++) tiles[i] = choose(forward, lane[i], lane[n - 1 - i]);
    merge_lanes((const uint8_t *)tiles, LANES, slots, n);
    UNROLLED for (int i = 0; i < n; i++) largest = larger(largest, slots[i]);
    pack_lanes(slots, (uint8_t *)lane, LANES, n);
  }
  return largest;
}

// The tiles of one exponent that a move would leave single, up to 255.
INLINE Vector singles_of(const Vector *cells, bool across, int exponent, const int n) {
  const int lane_step = across ? 1 : n, step = across ? n : 1;
  const Vector none = {0}, wanted = splat(exponent);
  Vector total = none;
  for (int lane = 0; lane < n; lane++) {
    Flags waiting = {0};
    Vector singles = none;
    const Vector *cell = cells + lane * lane_step;
    UNROLLED for (int i = 0; i < n; i++, cell += step) {
      const Flags is_critical = matches(*cell, wanted), gap = matches(*cell, none);
      singles = one_more_in(waiting & ~(is_critical | gap), singles);
      waiting = (waiting & gap) | (is_critical & ~waiting);
    }
    total = add_up_to_255(total, one_more_in(waiting, singles));
  }
  return total;
}

// Each place of `to` takes the board that `sources` names; with `across`, transposed. A place with
// -1 stays as it is, unless this is the first copy into `to`.
INLINE void copy_boards(const Vector *from, bool across, Vector sources, Vector *to, const int n) {
  const int lane_step = across ? 1 : n, step = across ? n : 1;
  const bool is_first = sources[0] >= 0;
  for (int lane = 0; lane < n; lane++, from += lane_step, to += n) {
    const Vector *cell = from;
    if (is_first) {
      UNROLLED for (int i = 0; i < n; i++, cell += step) to[i] = pick(splat(0), cell, sources);
    } else {
      UNROLLED for (int i = 0; i < n; i++, cell += step) to[i] = pick(to[i], cell, sources);
    }
  }
}

// The operations, compiled for one n.
typedef struct {
  int size;
  Merges (*forecast)(const Vector *cells, int exponent, Singles *singles);
  Vector (*slide)(Vector *cells, Vector backward);
  Vector (*singles)(const Vector *cells, bool across, int exponent);
  void (*copy)(const Vector *from, bool across, Vector sources, Vector *to);
} BatchOperations;

#define BATCH_OPERATIONS(n)                                                                      \
  static TARGET Merges forecasts_##n(const Vector *cells, int exponent, Singles *singles) {      \
    return forecast_batch(cells, exponent, singles, n);                                          \
  }                                                                                              \
  static TARGET Vector slides_##n(Vector *c, Vector back) { return slide_batch(c, back, n); }    \
  static TARGET Vector singles_##n(const Vector *cells, bool across, int exponent) {             \
    return singles_of(cells, across, exponent, n);                                               \
  }                                                                                              \
  static TARGET void copies_##n(const Vector *from, bool across, Vector sources, Vector *to) {   \
    copy_boards(from, across, sources, to, n);                                                   \
  }                                                                                              \
  static const BatchOperations batch_##n = {n, forecasts_##n, slides_##n, singles_##n, copies_##n};

BATCH_OPERATIONS(10)
BATCH_OPERATIONS(12)
BATCH_OPERATIONS(16)
BATCH_OPERATIONS(18)
BATCH_OPERATIONS(20)

INLINE const BatchOperations *batch_operations_for(int extent) {
  static const BatchOperations *const sizes[] = {&batch_10, &batch_12, &batch_16, &batch_18,
                                                 &batch_20};
  int i = 0;
  while (sizes[i]->size < extent) i++;
  return sizes[i];
}
