// Sweeps of 16 positions, with what Arm, WebAssembly and SSE4.1 each have for 128-bit vectors.
#define LANES 16
#define SWEEP_FROM sweep_128
#if defined(__x86_64__)
#define TARGET __attribute__((target("sse4.1")))
#else
#define TARGET
#endif
#if defined(__aarch64__)
#define HELD_ROWS 24
#else
#define HELD_ROWS 12
#endif
#include "vector.h"

typedef Vector Mask;
INLINE Mask equal(Vector a, Vector b) { return a == b; }
INLINE Vector matches(Vector a, Vector b) { return a == b; }
INLINE Vector exceeds(Vector a, Vector b) { return a > b; }
INLINE Vector unless(Mask mask, Vector value) { return value & ~mask; }
INLINE int count_ones(uint64_t bits) { return __builtin_popcountll(bits); }

// Only Arm shifts each word by a count of its own. Adding to a float's exponent does the same,
// exactly, for results of up to 24 bits.
INLINE Words shift_left(Words bits, Words count) {
#if defined(__aarch64__)
  return bits << count;
#else
  typedef int32_t Integers __attribute__((vector_size(LANES)));
  typedef float Floats __attribute__((vector_size(LANES)));
  const Words scaled = (Words) __builtin_convertvector((Integers)bits, Floats) + (count << 23);
  return (Words) __builtin_convertvector((Floats)scaled, Integers);
#endif
}

// In look_up, an index below 0 gives 0.
#if defined(__x86_64__)
#include <smmintrin.h>

#define BOTH(operation, a, b) (Vector) operation((__m128i)a, (__m128i)b)
INLINE Vector look_up(Vector table, Vector indexes) {
  return BOTH(_mm_shuffle_epi8, table, indexes);
}
INLINE Vector larger(Vector a, Vector b) { return BOTH(_mm_max_epu8, a, b); }
INLINE Vector add_up_to_255(Vector a, Vector b) { return BOTH(_mm_adds_epu8, a, b); }
INLINE Vector magnitude(Vector x) { return (Vector)_mm_abs_epi8((__m128i)x); }
INLINE uint64_t lanes_equal(Vector a, Vector b) { return _mm_movemask_epi8((__m128i)(a == b)); }
INLINE Vector choose(Mask mask, Vector yes, Vector no) {
  return (Vector)_mm_blendv_epi8((__m128i)no, (__m128i)yes, (__m128i)mask);
}
INLINE Bytes ones_in_bytes(Words bits) {
  const Vector ones = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  return (Bytes)(look_up(ones, (Vector)bits & 15) + look_up(ones, (Vector)(bits >> 4) & 15));
}
#elif defined(__aarch64__)
#include <arm_neon.h>

#define BOTH(operation, a, b) (Vector) operation((uint8x16_t)a, (uint8x16_t)b)
INLINE Vector look_up(Vector table, Vector indexes) { return BOTH(vqtbl1q_u8, table, indexes); }
INLINE Vector larger(Vector a, Vector b) { return BOTH(vmaxq_u8, a, b); }
INLINE Vector add_up_to_255(Vector a, Vector b) { return BOTH(vqaddq_u8, a, b); }
INLINE Vector magnitude(Vector x) { return (Vector)vabsq_s8((int8x16_t)x); }
INLINE uint64_t lanes_equal(Vector a, Vector b) {
  const Vector weights = {1, 2, 4, 8, 16, 32, 64, -128, 1, 2, 4, 8, 16, 32, 64, -128};
  const uint8x16_t bits = (uint8x16_t)((a == b) & weights);
  return vaddv_u8(vget_low_u8(bits)) | (uint64_t)vaddv_u8(vget_high_u8(bits)) << 8;
}
INLINE Vector choose(Mask mask, Vector yes, Vector no) { return (yes & mask) | (no & ~mask); }
INLINE Bytes ones_in_bytes(Words bits) { return (Bytes)vcntq_u8((uint8x16_t)bits); }
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>

#define BOTH(operation, a, b) (Vector) operation((v128_t)a, (v128_t)b)
INLINE Vector look_up(Vector table, Vector indexes) {
  return BOTH(wasm_i8x16_swizzle, table, indexes);
}
INLINE Vector larger(Vector a, Vector b) { return BOTH(wasm_u8x16_max, a, b); }
INLINE Vector add_up_to_255(Vector a, Vector b) { return BOTH(wasm_u8x16_add_sat, a, b); }
INLINE Vector magnitude(Vector x) { return (Vector)wasm_i8x16_abs((v128_t)x); }
INLINE uint64_t lanes_equal(Vector a, Vector b) { return wasm_i8x16_bitmask((v128_t)(a == b)); }
INLINE Vector choose(Mask mask, Vector yes, Vector no) { return (yes & mask) | (no & ~mask); }
INLINE Bytes ones_in_bytes(Words bits) { return (Bytes)wasm_i8x16_popcnt((v128_t)bits); }
#endif

#if HAS_SWEEP_128
INLINE Vector pick(Vector kept, const Vector *from, Vector sources) {
  return (kept & (sources < 0)) | look_up(*from, sources);
}

#include "lanes.h"
#include "sweep.h"
#endif
