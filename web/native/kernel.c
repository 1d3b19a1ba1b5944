// The face of the kernel for WebAssembly, as module.c is for Python.
#include "kernel.h"

#define EXPORT(name) __attribute__((export_name(name)))

__attribute__((import_module("host"), import_name("keepGoing"))) int host_keep_going(double nodes);

Grid hash_keys[HASH_PASSES];
static Level levels[MAX_ENGINE_MOVES + 2];
static uint8_t cells[MAX_BOARD_SIZE * MAX_BOARD_SIZE];
static Search search;
static uint64_t nodes_told;

EXPORT("cells") uint8_t *cells_address(void) { return cells; }
EXPORT("reversedLine") char *reversed_line(void) { return search.reversed_line; }
EXPORT("fillHashKeys") void start(void) { fill_hash_keys(); }
EXPORT("newTable") Table *new_table(size_t most_bytes) { return create_table(most_bytes); }
EXPORT("freeTable") void free_table(Table *table) { free(table); }

EXPORT("untoldNodes") double untold_nodes(void) {
  const uint64_t untold = search.nodes - nodes_told;
  nodes_told = search.nodes;
  return (double)untold;
}

static bool keep_going(Search *running) {
  (void)running;
  return host_keep_going(untold_nodes());
}

// The length of the line that it found, or -1.
EXPORT("findLine") int find_line(Table *table, int size, int target, int moves) {
  search = (Search){.table = table, .levels = levels, .target = target, .keep_going = keep_going};
  search.sweep = sweep_128;
  nodes_told = 0;
  return find_line_portable(&search, cells, size, moves) == FOUND ? search.line_length : -1;
}
