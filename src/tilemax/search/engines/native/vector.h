// Vector types and the primitives that read the same on every CPU.
// The including file defines LANES (bytes in a vector) and TARGET (a function attribute).
#include <string.h>

#include "kernel.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 32")

typedef int8_t Vector __attribute__((vector_size(LANES), may_alias));
typedef uint32_t Words __attribute__((vector_size(LANES)));
typedef uint64_t Longs __attribute__((vector_size(LANES)));

INLINE Vector load(const uint8_t *from) { return *(const Vector *)from; }
INLINE void store(uint8_t *to, Vector value) { *(Vector *)to = value; }
INLINE Vector splat(int value) { return (Vector){0} + (int8_t)value; }

INLINE uint64_t sum_longs(Longs longs) {
  uint64_t sum = 0;
  UNROLLED for (int i = 0; i < LANES / 8; i++) sum += longs[i];
  return sum;
}

// Lanes hold at most 32, so four of them add up within a byte.
INLINE int sum_lanes(Vector counts) {
  const uint64_t bytes = sum_longs((Longs)counts), even = 0x00ff00ff00ff00ffu;
  return (int)((((bytes & even) + (bytes >> 8 & even)) * 0x0001000100010001u) >> 48);
}
