// The 256-bit primitives that AVX2 and AVX-512 have in common.
#include <immintrin.h>

#define LANES 32
#include "vector.h"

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
INLINE uint32_t lanes_equal(Vector a, Vector b) {
  return (uint32_t)_mm256_movemask_epi8((__m256i)(a == b));
}
