// Sweeps of 64 positions, with the AVX-512 of Ice Lake and Zen 4. Earlier CPUs lack its byte moves.
#include "kernel.h"

#if defined(__x86_64__)
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512vbmi,avx512bitalg,bmi,bmi2,popcnt")))
#define LANES 64
#define HELD_ROWS 24
#define SWEEP_FROM sweep_512
#include "vector.h"

typedef __mmask64 Mask;
INLINE Mask equal(Vector a, Vector b) { return _mm512_cmpeq_epi8_mask((__m512i)a, (__m512i)b); }
INLINE Vector choose(Mask mask, Vector yes, Vector no) {
  return (Vector)_mm512_mask_blend_epi8(mask, (__m512i)no, (__m512i)yes);
}
INLINE Vector unless(Mask mask, Vector value) { return choose(mask, splat(0), value); }
INLINE uint64_t lanes_equal(Vector a, Vector b) { return equal(a, b); }

#define FLAGS_ARE_MASKS
#define FLAGS_SO_FAR(a, b) __asm__("" : "+k"(a), "+k"(b))
typedef Mask Flags;
INLINE Flags matches(Vector a, Vector b) { return equal(a, b); }
INLINE Flags exceeds(Vector a, Vector b) { return _mm512_cmpgt_epi8_mask((__m512i)a, (__m512i)b); }
INLINE Vector flagged(Flags flags) { return (Vector)_mm512_movm_epi8(flags); }
INLINE Vector one_more_in(Flags flags, Vector value) {
  return (Vector)_mm512_mask_add_epi8((__m512i)value, flags, (__m512i)value, (__m512i)splat(1));
}
INLINE Vector inverted_in(Flags flags, Vector value) {
  return (Vector)_mm512_mask_sub_epi8((__m512i)value, flags, (__m512i)splat(-1), (__m512i)value);
}
INLINE Vector zero_in(Flags flags, Vector value) { return unless(flags, value); }
INLINE Vector filled_in(Flags gaps, Vector tiles, Vector value) {
  return choose(gaps, value, tiles);
}
INLINE Vector sum_outside(Flags flags, Vector value, Vector more) {
  return choose(flags, value, (Vector)((Bytes)value + (Bytes)more));
}

INLINE Vector magnitude(Vector x) { return (Vector)_mm512_abs_epi8((__m512i)x); }
INLINE int count_ones(uint64_t bits) { return __builtin_popcountll(bits); }
INLINE Vector larger(Vector a, Vector b) { return (Vector)_mm512_max_epu8((__m512i)a, (__m512i)b); }
INLINE Vector add_up_to_255(Vector a, Vector b) {
  return (Vector)_mm512_adds_epu8((__m512i)a, (__m512i)b);
}
INLINE Words shift_left(Words bits, Words count) { return bits << count; }
INLINE Bytes ones_in_bytes(Words bits) { return (Bytes)_mm512_popcnt_epi8((__m512i)bits); }
INLINE Vector pick(Vector kept, const Vector *from, Vector sources) {
  const Mask taken = _mm512_cmpge_epi8_mask((__m512i)sources, _mm512_setzero_si512());
  return (Vector)_mm512_mask_permutexvar_epi8((__m512i)kept, taken, (__m512i)sources,
                                              (__m512i)*from);
}

#include "lanes.h"
#include "sweep.h"
#endif
