// Operations on a whole grid, written once over the primitives of the including file.
// Each reads or writes an n x n corner, where n is a constant so that its loops unroll.

#include "lanes.h"
#include "forecast.h"

// Plays a move. A backward one is stored mirrored, so tiles always end up against cell[0].
INLINE void slide(const Grid *from, bool backward, Grid *to, const int n) {
  EACH_CHUNK(lane, n) {
    Vector slots[MAX_BOARD_SIZE];
    const uint8_t *wall = (const uint8_t *)from + (backward ? n - 1 : 0) * MAX_BOARD_SIZE + lane;
    merge_lanes(wall, backward ? -MAX_BOARD_SIZE : MAX_BOARD_SIZE, slots, n);
    pack_lanes(slots, (uint8_t *)to + lane, MAX_BOARD_SIZE, n);
  }
}

// Four rounds of interleaving transpose the 16 x 16 block in each 128 bits.
INLINE void transpose(const Grid *from, Grid *to, const int n) {
  static const _Alignas(16) uint8_t nothing[16];
  UNROLLED for (int row = 0; row < n; row += LANES) {
    UNROLLED for (int column = 0; column < n; column += 16) {
      Vector block[16], zipped[16];
      UNROLLED for (int i = 0; i < 16; i++) {
        const int low = row + i, high = low + 16;
        block[i] = load_pieces(low < n ? &from->cell[low][column] : nothing,
                               high < n ? &from->cell[high][column] : nothing);
      }
      UNROLLED for (int round = 0; round < 4; round++) {
        UNROLLED for (int i = 0; i < 8; i++) {
          zipped[2 * i] = zip_low(block[i], block[i + 8]);
          zipped[2 * i + 1] = zip_high(block[i], block[i + 8]);
        }
        UNROLLED for (int i = 0; i < 16; i++) block[i] = zipped[i];
      }
      UNROLLED for (int i = 0; i < 16; i++) {
        if (column + i < n) store(&to->cell[column + i][row], block[i]);
      }
    }
  }
}

INLINE bool holds(const Grid *grid, int exponent, const int n) {
  const Vector wanted = splat(exponent);
  Vector found = {0};
  EACH_CHUNK(lane, n) {
    UNROLLED for (int i = 0; i < n; i++) found |= matches(load(&grid->cell[i][lane]), wanted);
  }
  return lanes_equal(found, splat(-1)) != 0;
}

// Four independent NH hashes, folded to 128 bits; docs/search.md has the odds.
INLINE Key fingerprint(const Grid *grid, uint64_t context, const int n) {
  Longs sums[HASH_PASSES] = {{0}};
  EACH_CHUNK(lane, n) {
    for (int i = 0; i < n; i++) {
      const Words row = (Words)load(&grid->cell[i][lane]);
      UNROLLED for (int pass = 0; pass < HASH_PASSES; pass++) {
        sums[pass] += multiply_halves((Longs)(row + (Words)load(&hash_keys[pass].cell[i][lane])));
      }
    }
  }
  return (Key){scramble(sum_longs(sums[0]) ^ scramble(sum_longs(sums[1]) + context)),
               scramble(sum_longs(sums[2]) ^ scramble(sum_longs(sums[3]) + context))};
}

// The operations, compiled for one n.
typedef struct {
  void (*slide)(const Grid *from, bool backward, Grid *to);
  void (*transpose)(const Grid *from, Grid *to);
  Forecast (*forecast)(const Grid *grid, bool backward, int exponent);
  bool (*holds)(const Grid *grid, int exponent);
  Key (*fingerprint)(const Grid *grid, uint64_t context);
} Operations;

#define OPERATIONS(n)                                                                          \
  static TARGET void slide_##n(const Grid *g, bool back, Grid *to) { slide(g, back, to, n); }  \
  static TARGET void transpose_##n(const Grid *g, Grid *to) { transpose(g, to, n); }           \
  static TARGET Forecast forecast_##n(const Grid *g, bool back, int exponent) {                \
    return forecast_move(g, back, exponent, n);                                                \
  }                                                                                            \
  static TARGET bool holds_##n(const Grid *g, int e) { return holds(g, e, n); }                \
  static TARGET Key key_##n(const Grid *g, uint64_t c) { return fingerprint(g, c, n); }        \
  static const Operations upto_##n = {slide_##n, transpose_##n, forecast_##n, holds_##n, key_##n};

OPERATIONS(4)
OPERATIONS(6)
OPERATIONS(8)
OPERATIONS(10)
OPERATIONS(12)
OPERATIONS(14)
OPERATIONS(16)
OPERATIONS(18)
OPERATIONS(20)
OPERATIONS(24)
OPERATIONS(32)

INLINE const Operations *operations_for(int extent) {
  static const Operations *const by_half[] = {
      &upto_4,  &upto_4,  &upto_4,  &upto_6,  &upto_8,  &upto_10, &upto_12, &upto_14, &upto_16,
      &upto_18, &upto_20, &upto_24, &upto_24, &upto_32, &upto_32, &upto_32, &upto_32};
  return by_half[(extent + 1) / 2];
}
