// The 256-bit primitives that AVX2 and AVX-512 have in common.
#include <immintrin.h>

#define LANES 32
#include "vector.h"

// The compiler would turn what follows into blends, or go through AVX-512's mask registers.
// Both are slower than plain logic.
INLINE Vector matches(Vector a, Vector b) {
  Vector lanes;
  __asm__("vpcmpeqb %2, %1, %0" : "=x"(lanes) : "x"(a), "x"(b));
  return lanes;
}
INLINE Vector exceeds(Vector a, Vector b) {
  Vector lanes;
  __asm__("vpcmpgtb %2, %1, %0" : "=x"(lanes) : "x"(a), "x"(b));
  return lanes;
}
INLINE Longs multiply_halves(Longs x) {
  return (Longs)_mm256_mul_epu32((__m256i)x, (__m256i)(x >> 32));
}
INLINE Vector zip_low(Vector a, Vector b) {
  return (Vector)_mm256_unpacklo_epi8((__m256i)a, (__m256i)b);
}
INLINE Vector zip_high(Vector a, Vector b) {
  return (Vector)_mm256_unpackhi_epi8((__m256i)a, (__m256i)b);
}
INLINE Vector load_pieces(const uint8_t *first, const uint8_t *second) {
  const __m256i low = _mm256_castsi128_si256(*(const __m128i *)first);
  return (Vector)_mm256_inserti128_si256(low, *(const __m128i *)second, 1);
}
INLINE Words widen(const uint8_t *bytes) {
  return (Words)_mm256_cvtepu8_epi32(_mm_loadl_epi64((const __m128i *)bytes));
}
INLINE void store_pairs(uint64_t *to, Words low, Words high) {
  const __m256i first = _mm256_unpacklo_epi32((__m256i)low, (__m256i)high);
  const __m256i second = _mm256_unpackhi_epi32((__m256i)low, (__m256i)high);
  _mm256_storeu2_m128i((__m128i *)(to + 4), (__m128i *)to, first);
  _mm256_storeu2_m128i((__m128i *)(to + 6), (__m128i *)(to + 2), second);
}
INLINE int count_ones(uint64_t bits) { return __builtin_popcountll(bits); }
INLINE int sum_lanes(Vector counts) {
  return (int)sum_longs((Longs)_mm256_sad_epu8((__m256i)counts, _mm256_setzero_si256()));
}
INLINE Vector magnitude(Vector x) { return (Vector)_mm256_abs_epi8((__m256i)x); }
INLINE uint32_t lanes_equal(Vector a, Vector b) {
  return (uint32_t)_mm256_movemask_epi8((__m256i)(a == b));
}
