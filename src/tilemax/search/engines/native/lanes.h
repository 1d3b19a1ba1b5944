// Operations on a vector of lanes, which may be one board's or one of each of many boards.

// Flags tell the lanes in which something holds. They are vectors of 0 and -1, unless the
// including file has mask registers for them.
#if !defined(FLAGS_ARE_MASKS)
typedef Vector Flags;
#define FLAGS_SO_FAR(a, b) __asm__("" : "+" VECTOR_REGISTER(a), "+" VECTOR_REGISTER(b))
INLINE Vector flagged(Flags flags) { return flags; }
INLINE Vector one_more_in(Flags flags, Vector value) {
  return (Vector)((Bytes)value - (Bytes)flags);
}
INLINE Vector inverted_in(Flags flags, Vector value) { return value ^ flags; }
INLINE Vector zero_in(Flags flags, Vector value) { return value & ~flags; }
INLINE Vector filled_in(Flags gaps, Vector tiles, Vector value) { return tiles | (value & gaps); }
INLINE Vector sum_outside(Flags flags, Vector value, Vector more) {
  return (Vector)((Bytes)value + (Bytes)(more & ~flags));
}
#endif

// Merges each lane from the wall outward, leaving gaps. A tile waits until the next one
// shows whether they pair, so slot i receives what tile i + 1 decides.
INLINE void merge_lanes(const uint8_t *row, int step, Vector *slots, const int n) {
  Vector waiting = load(row);
  UNROLLED for (int i = 1; i < n; i++) {
    const Vector tile = load(row += step);
    const Flags gap = matches(tile, splat(0)), same = matches(tile, waiting);
    slots[i - 1] = zero_in(gap, one_more_in(same, waiting));
    waiting = zero_in(same, filled_in(gap, tile, waiting));
  }
  slots[n - 1] = waiting;
}

// Closes the gaps by pushing tiles, farthest first, onto one stack per lane. A pass keeps
// HELD_ROWS of the stack in registers and leaves what falls off its end to the next.
INLINE void pack_lanes(Vector *slots, uint8_t *to, int step, const int n) {
  UNROLLED for (int base = 0; base < n; base += HELD_ROWS) {
    Vector stack[HELD_ROWS];
    UNROLLED for (int j = 0; j < HELD_ROWS; j++) stack[j] = splat(0);
    UNROLLED for (int pushed = 0; pushed < n - base; pushed++) {
      Vector *slot = &slots[n - base - 1 - pushed];
      const Vector tile = *slot;
      const Mask gap = equal(tile, splat(0));
      *slot = unless(gap, stack[HELD_ROWS - 1]);
      UNROLLED for (int j = HELD_ROWS - 1; j > 0; j--) {
        if (j <= pushed) stack[j] = choose(gap, stack[j], stack[j - 1]);
      }
      stack[0] = choose(gap, stack[0], tile);
    }
    UNROLLED for (int j = 0; j < HELD_ROWS; j++) {
      if (base + j < n) store(to + (base + j) * step, stack[j]);
    }
  }
}

// Each lane as the move leaves it, in pieces of a byte: a bit for each tile, the last lowest, that
// is set for the exponent in question, and the count of the piece's bits.
enum { PIECE_STEPS = 8, MOST_PIECES = MAX_BOARD_SIZE / PIECE_STEPS };
enum { MOST_LANES = LANES > MAX_BOARD_SIZE ? LANES : MAX_BOARD_SIZE };
typedef struct {
  _Alignas(LANES) uint8_t bits[MOST_PIECES][MOST_LANES], counts[MOST_PIECES][MOST_LANES];
  uint8_t lengths[MOST_LANES];  // in tiles
} Pieces;

typedef struct {
  Vector any, triples, displaced;  // as in forecast.h, for each lane
} Merges;

// Follows a vector of lanes from the wall outward. A tile gets its bit once the next one shows
// that it is final, or else in step n.
INLINE Merges follow_lanes(const uint8_t *row, int step, int lane, int exponent, Pieces *pieces,
                           const int n) {
  const Vector none = {0}, wanted = splat(exponent), below_half = splat(exponent - 2);
  const Vector starts_empty = flagged(matches(load(row), none));
  // The latest tile, inverted if a merge made it. In place of none is one that equals no other.
  Vector last = load(row) | (starts_empty & 64), length = starts_empty, displaced = none;
  Flags merges = {0}, triples = {0};
  UNROLLED for (int piece = 0; piece * PIECE_STEPS < n; piece++) {
    const int steps = n - piece * PIECE_STEPS < PIECE_STEPS ? n % PIECE_STEPS : PIECE_STEPS;
    Vector bits = none, skipped = none;
    UNROLLED for (int i = 1; i <= steps; i++) {
      const Vector grows_by = one_more_in(matches(magnitude(last), wanted), bits);
      if (piece * PIECE_STEPS + i == n) {
        bits = (Vector)((Bytes)bits + (Bytes)grows_by);
        break;
      }
      const Vector tile = load(row += step);
      const Flags gap = matches(tile, none), same = matches(tile, last), stays = gap | same;
      bits = sum_outside(stays, bits, grows_by);
      skipped = one_more_in(stays, skipped);
      const Flags third = matches(~tile, last);
      triples |= third;
      displaced = one_more_in(third & exceeds(tile, below_half), displaced);
      merges |= same;
      last = inverted_in(same, filled_in(gap, tile, last));
      SO_FAR(VECTOR_REGISTER, skipped, bits, last, displaced);
      FLAGS_SO_FAR(merges, triples);
    }
    store(&pieces->bits[piece][lane], bits);
    store(&pieces->counts[piece][lane], splat(steps) - skipped);
    length += splat(steps) - skipped;
  }
  store(&pieces->lengths[lane], length);
  return (Merges){flagged(merges), flagged(triples), displaced};
}

// The second of each pair in a run of set bits. Adding a run's first bit clears the run.
INLINE Words seconds_of_pairs(Words bits) {
  const uint32_t even = 0x55555555;
  const Words runs_from_even = bits & ~(bits + (bits & ~(bits << 1) & even));
  return bits & (runs_from_even ^ even);
}
