// The search with AVX-512: mask registers, and room to keep a whole board in registers.
#include "kernel.h"

#if defined(__x86_64__)
#define TARGET __attribute__((target("avx512f,avx512bw,avx512vl,bmi,bmi2,popcnt")))
#define HELD_ROWS 24
#define FIND_LINE find_line_avx512
#include "x86.h"

typedef __mmask32 Mask;
INLINE Mask equal(Vector a, Vector b) { return _mm256_cmpeq_epi8_mask((__m256i)a, (__m256i)b); }
INLINE Vector choose(Mask mask, Vector yes, Vector no) {
  return (Vector)_mm256_mask_blend_epi8(mask, (__m256i)no, (__m256i)yes);
}
INLINE Vector unless(Mask mask, Vector value) { return choose(mask, splat(0), value); }

#include "search.h"
#endif
