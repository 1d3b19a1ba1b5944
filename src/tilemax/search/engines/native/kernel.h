// What the Python module and the per-CPU builds of the search share.
#ifndef TILEMAX_KERNEL_H
#define TILEMAX_KERNEL_H

#if !defined(__GNUC__) && !defined(__clang__)
#error "the native engines need GCC or Clang"
#endif

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "table.h"

enum { MAX_BOARD_SIZE = 32, MAX_ENGINE_MOVES = 64, MAX_TARGET = 51, HASH_PASSES = 4 };
enum { LEFT, RIGHT, UP, DOWN };  // opposite directions differ in the lowest bit
enum { NODES_BETWEEN_CHECKS = 1 << 16, NO_TILE = MAX_TARGET + 1 };

// One exponent per byte, 0 for no tile. Lanes run down the columns, so one vector
// holds the same place of every lane and all lanes slide at once:
//
//               lane 0  lane 1  lane 2 ...
//     cell[0]     1       3       2        <- the wall that a forward slide moves toward
//     cell[1]     2       0       2
//     cell[2]     0       0       5
typedef struct {
  _Alignas(64) uint8_t cell[MAX_BOARD_SIZE][MAX_BOARD_SIZE];
} Grid;

// Scratch for one depth, kept off the C stack because threads may have little of it.
typedef struct {
  Grid turned, child;
  uint64_t recent_nodes;  // a moving sum of the sizes of subtrees at this depth
} Level;

// A grid, and how it lies on the board as given.
typedef struct {
  const Grid *grid;
  int length, lanes;  // no tile lies beyond these
  int wall;           // the direction toward cell[0]
  int side;           // the direction toward lane 0
} View;

static inline int extent_of(const View *view) {
  return view->length > view->lanes ? view->length : view->lanes;
}

// When a move along the lanes can start a shortest line that is not tried elsewhere.
typedef enum { ALONG_NEVER, ALONG_IF_IT_MERGES, ALONG_ALWAYS } Along;

// The moves left, and the spare after the next one on each axis. Below 0, that axis is lost.
typedef struct {
  int moves;
  int64_t along, across;
} Budget;

typedef enum { REFUTED, FOUND, STOPPED, GAVE_UP } Outcome;  // GAVE_UP never leaves the kernel

// Settles a position and its transpose in batches; see sweep.h.
struct Search;
typedef Outcome SweepFrom(struct Search *search, const View *view, const View *turned,
                          const Budget *budget, Along along);
// A sweep's line of moves must fit in 32 bits.
enum { LARGEST_BATCHED_SIZE = 20, MOST_SWEPT_MOVES = 15 };

typedef struct Search {
  Table *table;
  Level *levels;  // one for each count of moves left, from 0
  int target;     // the exponent to make
  bool (*keep_going)(struct Search *);  // called every few milliseconds
  SweepFrom *sweep;  // null if this CPU has none
  uint64_t nodes;
  uint64_t gives_up_at;  // the count of nodes that ends a first, brief try
  bool sweeps;           // whether the last moves go to sweep.h
  int line_length;
  char reversed_line[MAX_ENGINE_MOVES];
} Search;

// Merge-tree bound: with k moves left, only tiles of at least 2^(target - k) can be part
// of the target. The spare is what they add up to beyond it. The smallest of them are
// critical: each one that the next move does not merge drops out of the sum.
static inline int critical_exponent(const Search *search, int moves) {
  return search->target > moves ? search->target - moves : NO_TILE;
}

static inline Outcome found_by(Search *search, int direction) {
  search->reversed_line[search->line_length++] = "LRUD"[direction];
  return FOUND;
}

// Is there a line of at most `moves` that makes the target? `cells` is size x size, by rows.
typedef Outcome FindLine(Search *search, const uint8_t *cells, int size, int moves);

FindLine find_line_portable;
#if defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__)
#define HAS_SWEEP_128 1
SweepFrom sweep_128;
#endif
#if defined(__x86_64__)
FindLine find_line_avx2, find_line_avx512;
SweepFrom sweep_256, sweep_512;
#endif

extern Grid hash_keys[HASH_PASSES];

// Fixed keys keep node counts repeatable.
static inline void fill_hash_keys(void) {
  uint8_t *keys = (uint8_t *)hash_keys;
  for (uint64_t i = 0; i < sizeof hash_keys; i += 8) {
    const uint64_t word = scramble((i + 1) * 0x9e3779b97f4a7c15u);
    memcpy(keys + i, &word, 8);
  }
}

#endif
