// The search on 128-bit vectors, for any CPU. SSE2 is part of every x86-64.
#define LANES 16
#define TARGET
#define HELD_ROWS 10
#define FIND_LINE find_line_portable
#include "vector.h"

#if defined(__SSE2__)
#include <emmintrin.h>

INLINE uint32_t lanes_equal(Vector a, Vector b) { return _mm_movemask_epi8((__m128i)(a == b)); }
INLINE Longs multiply_halves(Longs x) {
  return (Longs)_mm_mul_epu32((__m128i)x, (__m128i)(x >> 32));
}
INLINE Vector magnitude(Vector x) { return (Vector)_mm_min_epu8((__m128i)x, (__m128i)-x); }
// SSE2 has no instruction for this, and the builtin would call a function.
INLINE int count_ones(uint64_t x) {
  x -= x >> 1 & 0x5555555555555555u;
  x = (x & 0x3333333333333333u) + (x >> 2 & 0x3333333333333333u);
  return (int)(((x + (x >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}
#else
INLINE uint32_t lanes_equal(Vector a, Vector b) {
  const Vector weights = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
  const Longs bits = (Longs)((a == b) & weights);
  const uint64_t add_bytes = 0x0101010101010101u;
  return (uint32_t)((bits[0] * add_bytes) >> 56 | (bits[1] * add_bytes) >> 56 << 8);
}
INLINE Longs multiply_halves(Longs x) { return (x & 0xffffffffu) * (x >> 32); }
INLINE Vector magnitude(Vector x) { return (x ^ (x < 0)) - (x < 0); }
INLINE int count_ones(uint64_t x) { return __builtin_popcountll(x); }
#endif

INLINE Vector matches(Vector a, Vector b) { return a == b; }
INLINE Vector exceeds(Vector a, Vector b) { return a > b; }
// Lanes hold at most 32, so two of them add up within a byte.
INLINE int sum_lanes(Vector counts) {
  const uint64_t bytes = sum_longs((Longs)counts), even = 0x00ff00ff00ff00ffu;
  return (int)((((bytes & even) + (bytes >> 8 & even)) * 0x0001000100010001u) >> 48);
}
INLINE void store_pairs(uint64_t *to, Words low, Words high) {
  UNROLLED for (int i = 0; i < 4; i++) to[i] = (uint64_t)high[i] << 32 | low[i];
}

typedef Vector Mask;
INLINE Mask equal(Vector a, Vector b) { return a == b; }
INLINE Vector choose(Mask mask, Vector yes, Vector no) { return no ^ ((yes ^ no) & mask); }
INLINE Vector unless(Mask mask, Vector value) { return value & ~mask; }

#if defined(__clang__)
#define SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (Vector){__VA_ARGS__})
#endif
INLINE Vector zip_low(Vector a, Vector b) {
  return SHUFFLE(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
}
INLINE Vector zip_high(Vector a, Vector b) {
  return SHUFFLE(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
}
INLINE Words widen(const uint8_t *bytes) { return (Words){bytes[0], bytes[1], bytes[2], bytes[3]}; }
INLINE Vector load_pieces(const uint8_t *first, const uint8_t *second) {
  (void)second;
  return load(first);
}

#include "search.h"
