// The depth-first search, compiled once per CPU. docs/search.md proves each prune.
#include "grid.h"

enum { LEFT, RIGHT, UP, DOWN };  // opposite directions differ in the lowest bit
enum { NODES_BETWEEN_CHECKS = 1 << 16, TABLED_FROM_NODES = 64, RECENT_WEIGHT = 16 };

// A grid, and how it lies on the board as given.
typedef struct {
  const Grid *grid;
  int length, lanes;  // no tile lies beyond these
  int wall;           // the direction toward cell[0]
  int side;           // the direction toward lane 0
} View;

// When a move along the lanes can start a shortest line that is not tried elsewhere.
typedef enum { ALONG_NEVER, ALONG_IF_IT_MERGES, ALONG_ALWAYS } Along;

// Merge-tree bound: with k moves left, only tiles of at least 2^(target - k) can be part
// of the target. `spare` is what they add up to beyond it. The smallest of them are
// critical: each one that this move does not merge drops out of the sum.
typedef struct {
  int moves;
  int64_t spare;
  int critical_tiles;
} Budget;

INLINE int critical_exponent(const Search *search, int moves) {
  return search->target > moves ? search->target - moves : MAX_TARGET + 1;
}

INLINE int64_t spare_after(Budget budget, int critical, int pairs) {
  return budget.spare - (int64_t)(budget.critical_tiles - 2 * pairs) * ((int64_t)1 << critical);
}

INLINE bool rows_equal(const uint8_t *a, const uint8_t *b, int lanes) {
  bool same = true;
  EACH_CHUNK(lane, lanes) {
    same &= lanes_equal(load(a + lane), load(b + lane)) == (uint32_t)((1ull << LANES) - 1);
  }
  return same;
}

INLINE int used_length(const View *view) {
  static const Grid empty;
  int length = view->length;
  while (length > 1 && rows_equal(view->grid->cell[length - 1], empty.cell[0], view->lanes)) {
    length--;
  }
  return length;
}

INLINE bool changed(const View *view, bool backward, const Grid *child) {
  for (int i = 0; i < view->length; i++) {
    const uint8_t *before = view->grid->cell[backward ? view->length - 1 - i : i];
    if (!rows_equal(before, child->cell[i], view->lanes)) return true;
  }
  return false;
}

static TARGET Outcome expand(Search *search, View view, Budget budget, Along along, bool across);

// Tries both directions along the lanes of `view`.
INLINE Outcome try_axis(Search *search, const Operations *ops, const View *view, Budget budget,
                        bool only_if_it_merges) {
  const int critical = critical_exponent(search, budget.moves);
  const Forecast forecast = ops->forecast(view->grid, critical);
  Budget next = {budget.moves - 1, spare_after(budget, critical, forecast.pairs), 0};
  if (next.spare < 0 || (only_if_it_merges && !forecast.merges)) return REFUTED;

  const int next_critical = critical_exponent(search, next.moves);
  Grid *child = &search->levels[budget.moves].child;
  for (int backward = 0; backward < 2; backward++) {
    if (++search->nodes % NODES_BETWEEN_CHECKS == 0 && !search->keep_going(search)) return STOPPED;
    Outcome outcome = FOUND;  // with no move left, the bound holds only if the target is there
    if (next.moves > 0) {
      ops->slide(view->grid, backward, child);
      // A move that changes nothing is in no shortest line.
      if (!forecast.merges && !changed(view, backward, child)) continue;

      // Twin rule: without three equal tiles in a row, both directions leave the same lanes.
      // The first twin tries the merges along them for both, and a slide only gives the other.
      Along along = forecast.triples                 ? ALONG_ALWAYS
                    : forecast.merges && !backward ? ALONG_IF_IT_MERGES
                                                     : ALONG_NEVER;
      // Look-ahead: an axis with too few critical neighbours breaks the bound unplayed.
      const Census census = ops->census(child, next_critical);
      next.critical_tiles = census.tiles;
      if (spare_after(next, next_critical, census.along) < 0) along = ALONG_NEVER;
      const bool across = spare_after(next, next_critical, census.across) >= 0;
      if (along == ALONG_NEVER && !across) continue;

      // A grid that holds the target can spare every critical tile.
      if (spare_after(next, next_critical, 0) < 0 || !ops->holds(child, search->target)) {
        View moved = {child, view->length, view->lanes, view->wall ^ backward, view->side};
        moved.length = used_length(&moved);
        outcome = expand(search, moved, next, along, across);
      }
    }
    if (outcome == FOUND) {
      search->reversed_line[search->line_length++] = "LRUD"[view->wall ^ backward];
    }
    if (outcome != REFUTED) return outcome;
  }
  return REFUTED;
}

static TARGET Outcome expand(Search *search, View view, Budget budget, Along along, bool across) {
  const Operations *ops = operations_for(view.length > view.lanes ? view.length : view.lanes);
  Level *level = &search->levels[budget.moves];
  // A probe costs about two nodes, so depths whose subtrees are tiny go without the table.
  const bool tabled = level->recent_nodes >= TABLED_FROM_NODES * RECENT_WEIGHT;
  Key key = {0, 0};
  if (tabled) {
    // What is refuted depends on the target and on which moves were left to others.
    key = ops->fingerprint(view.grid, (uint64_t)search->target << 2 | along);
    __builtin_prefetch(bucket_of(search->table, key));
  }
  if (across) ops->transpose(view.grid, &level->turned);
  if (tabled && is_refuted(search->table, key, budget.moves)) return REFUTED;

  const uint64_t nodes_before = search->nodes;
  Outcome outcome = REFUTED;
  if (across) {
    const View other = {&level->turned, view.lanes, view.length, view.side, view.wall};
    outcome = try_axis(search, ops, &other, budget, false);
  }
  if (outcome == REFUTED && along != ALONG_NEVER) {
    outcome = try_axis(search, ops, &view, budget, along == ALONG_IF_IT_MERGES);
  }
  level->recent_nodes += search->nodes - nodes_before - level->recent_nodes / RECENT_WEIGHT;
  if (tabled && outcome == REFUTED) store_refuted(search->table, key, budget.moves);
  return outcome;
}

TARGET Outcome FIND_LINE(Search *search, const uint8_t *cells, int size, int moves) {
  Grid *root = &search->levels[0].child;
  memset(root, 0, sizeof *root);
  for (int i = 0; i <= moves; i++) {
    search->levels[i].recent_nodes = TABLED_FROM_NODES * RECENT_WEIGHT;
  }
  Budget budget = {moves, -((int64_t)1 << search->target), 0};
  const int critical = search->target - moves;
  for (int row = 0; row < size; row++) {
    for (int column = 0; column < size; column++) {
      const int exponent = root->cell[row][column] = *cells++;
      if (exponent == 0) continue;
      if (exponent >= search->target) return FOUND;
      budget.spare += (int64_t)(exponent >= critical) << exponent;
      budget.critical_tiles += exponent == critical;
    }
  }
  if (budget.spare < 0) return REFUTED;
  return expand(search, (View){root, size, size, UP, LEFT}, budget, ALONG_ALWAYS, true);
}
