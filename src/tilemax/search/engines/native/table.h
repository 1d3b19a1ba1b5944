// The table of refuted positions, shared by threads without locks.
#ifndef TILEMAX_TABLE_H
#define TILEMAX_TABLE_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>

enum { BUCKET_ENTRIES = 4, MOVES_MASK = 0xff, MIN_BUCKETS = MOVES_MASK + 1 };

typedef struct {
  uint64_t low, high;
} Key;

// The bucket's index implies the lowest byte of the key, so that byte holds the moves
// refuted and all 128 bits still count. The moves are also folded into `high`: an entry
// torn between two writers then matches neither.
typedef struct {
  _Atomic uint64_t low, high;
} Entry;

typedef struct {
  _Alignas(64) Entry entry[BUCKET_ENTRIES];
} Bucket;

typedef struct {
  Bucket *buckets;
  uint64_t index_mask;
} Table;

static inline uint64_t scramble(uint64_t x) {
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9u;
  x = (x ^ (x >> 27)) * 0x94d049bb133111ebu;
  return x ^ (x >> 31);
}

static inline void *align_up(void *address, uintptr_t alignment) {
  return (char *)address + (-(uintptr_t)address & (alignment - 1));
}

// An empty table of at most so many bytes, to be given to `free`.
static inline Table *create_table(size_t most_bytes) {
  size_t buckets = MIN_BUCKETS;
  while (buckets <= most_bytes / sizeof(Bucket) / 2) buckets *= 2;
  Table *table = calloc(buckets + 2, sizeof(Bucket));
  if (table) *table = (Table){align_up(table + 1, sizeof(Bucket)), buckets - 1};
  return table;
}

static inline Entry *bucket_of(const Table *table, Key key) {
  return table->buckets[key.low & table->index_mask].entry;
}

// The moves that the entry refutes, and whether it is about this key.
static inline bool read_entry(Entry *entry, Key key, int *moves) {
  const uint64_t low = atomic_load_explicit(&entry->low, memory_order_relaxed);
  const uint64_t high = atomic_load_explicit(&entry->high, memory_order_relaxed);
  *moves = low & MOVES_MASK;
  return ((low ^ key.low) <= MOVES_MASK) & ((high ^ (low & MOVES_MASK)) == key.high);
}

static inline bool is_refuted(const Table *table, Key key, int moves) {
  Entry *bucket = bucket_of(table, key);
  bool refuted = false;
  for (int i = 0, held; i < BUCKET_ENTRIES; i++) {
    const bool same = read_entry(&bucket[i], key, &held);
    refuted |= same & (held >= moves);
  }
  return refuted;
}

// A full bucket gives up the entry with the fewest moves, the cheapest to find again.
static inline void store_refuted(Table *table, Key key, int moves) {
  Entry *bucket = bucket_of(table, key), *victim = bucket;
  for (int i = 0, held, fewest = MOVES_MASK; i < BUCKET_ENTRIES; i++) {
    if (read_entry(&bucket[i], key, &held)) held = -1;
    victim = held < fewest ? &bucket[i] : victim;
    fewest = held < fewest ? held : fewest;
  }
  const uint64_t low = (key.low & ~(uint64_t)MOVES_MASK) | (uint64_t)moves;
  atomic_store_explicit(&victim->low, low, memory_order_relaxed);
  atomic_store_explicit(&victim->high, key.high ^ (uint64_t)moves, memory_order_relaxed);
}

#endif
