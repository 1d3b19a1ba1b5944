// The search, and sweeps of 32 positions, with AVX2.
#include "kernel.h"

#if defined(__x86_64__)
#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))
#define HELD_ROWS 12
#define FIND_LINE find_line_avx2
#include "x86.h"

typedef Vector Mask;
INLINE Mask equal(Vector a, Vector b) { return a == b; }
INLINE Vector choose(Mask mask, Vector yes, Vector no) {
  return (Vector)_mm256_blendv_epi8((__m256i)no, (__m256i)yes, (__m256i)mask);
}
INLINE Vector unless(Mask mask, Vector value) { return value & ~mask; }

#include "search.h"

#define SWEEP_FROM sweep_256
INLINE Vector larger(Vector a, Vector b) { return (Vector)_mm256_max_epu8((__m256i)a, (__m256i)b); }
INLINE Vector add_up_to_255(Vector a, Vector b) {
  return (Vector)_mm256_adds_epu8((__m256i)a, (__m256i)b);
}
INLINE Words shift_left(Words bits, Words count) { return bits << count; }
// An index below 0 gives 0.
INLINE Vector look_up(__m128i table, Vector indexes) {
  return (Vector)_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(table), (__m256i)indexes);
}
INLINE Bytes ones_in_bytes(Words bits) {
  const __m128i ones = _mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
  return (Bytes)(look_up(ones, (Vector)bits & 15) + look_up(ones, (Vector)(bits >> 4) & 15));
}
INLINE Vector pick(Vector kept, const Vector *from, Vector sources) {
  const __m128i *halves = (const __m128i *)from;
  return (kept & (sources < 0)) | look_up(halves[0], sources | (sources > 15)) |
         look_up(halves[1], sources | (sources < 16));
}

#include "sweep.h"
#endif
