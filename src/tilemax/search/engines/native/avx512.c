// The search with AVX-512: mask registers, and room to keep a whole board in registers.
#include "kernel.h"

#if defined(__x86_64__)
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,bmi,bmi2,popcnt")))
#define HELD_ROWS 24
#define FIND_LINE find_line_avx512
#include "x86.h"

// The compiler would go through a mask register, which triples the latency of a chain of these.
INLINE Vector matches(Vector a, Vector b) {
  Vector lanes;
  __asm__("vpcmpeqb %2, %1, %0" : "=x"(lanes) : "x"(a), "x"(b));
  return lanes;
}

typedef __mmask32 Mask;
INLINE Mask equal(Vector a, Vector b) { return _mm256_cmpeq_epi8_mask((__m256i)a, (__m256i)b); }
INLINE Vector choose(Mask mask, Vector yes, Vector no) {
  return (Vector)_mm256_mask_blend_epi8(mask, (__m256i)no, (__m256i)yes);
}
INLINE Vector unless(Mask mask, Vector value) { return choose(mask, splat(0), value); }

// The rows were just stored one by one, so a single wide load would wait for the cache.
INLINE uint64_t compare_two_rows(const uint8_t *first, const uint8_t *second, int value) {
  const __m512i low = _mm512_castsi256_si512((__m256i)load(first));
  const __m512i rows = _mm512_inserti64x4(low, (__m256i)load(second), 1);
  return _mm512_cmpeq_epi8_mask(rows, _mm512_set1_epi8((char)value));
}
#define COMPARES_TWO_ROWS

#include "search.h"
#endif
