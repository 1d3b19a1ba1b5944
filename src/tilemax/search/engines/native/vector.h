// Vector types and the primitives that read the same on every CPU.
// The including file defines LANES (bytes in a vector) and TARGET (a function attribute).
#include <string.h>

#include "kernel.h"

#define INLINE static inline __attribute__((always_inline)) TARGET
#define UNROLLED _Pragma("GCC unroll 32")
#define EACH_CHUNK(lane, n) for (int lane = 0; lane < (n); lane += LANES)
// Loading a part of a stored vector is faster than the extraction that a compiler would choose.
#define THROUGH_MEMORY(value) __asm__("" : "+m"(value))
// Has the compiler finish four sums up to here, which it would reorder at the cost of registers.
#define SO_FAR(kind, a, b, c, d) __asm__("" : "+" kind(a), "+" kind(b), "+" kind(c), "+" kind(d))
#if defined(__x86_64__)
#define VECTOR_REGISTER "v"
#elif defined(__aarch64__)
#define VECTOR_REGISTER "w"
#else
#define VECTOR_REGISTER "m"
#endif
#define ALL_LANES (UINT64_MAX >> (64 - LANES))

typedef int8_t Vector __attribute__((vector_size(LANES), may_alias));
typedef uint8_t Bytes __attribute__((vector_size(LANES)));
typedef uint32_t Words __attribute__((vector_size(LANES), may_alias));
typedef uint64_t Longs __attribute__((vector_size(LANES)));

INLINE Vector load(const uint8_t *from) { return *(const Vector *)from; }
INLINE void store(uint8_t *to, Vector value) { *(Vector *)to = value; }
INLINE Vector splat(int value) { return (Vector){0} + (int8_t)value; }

INLINE uint64_t sum_longs(Longs longs) {
  uint64_t sum = 0;
  UNROLLED for (int i = 0; i < LANES / 8; i++) sum += longs[i];
  return sum;
}
