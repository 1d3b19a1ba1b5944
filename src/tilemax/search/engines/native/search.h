// The depth-first search, compiled once per CPU. docs/search.md proves each prune.
#include "grid.h"

enum { TABLED_FROM_NODES = 64, RECENT_WEIGHT = 16 };
// Fewer moves would leave a sweep's batches half empty.
enum { FEWEST_SWEPT_MOVES = 10, FEWEST_SWEPT_TILES = 64, LEAST_PERCENT_FILLED = 45 };
enum { TRIMMED_FROM_MOVES = 5 };  // nearer the leaves, finding empty rows costs more than it saves

INLINE int64_t spare_after(int64_t spare, int critical, int tiles, int pairs) {
  return spare - (int64_t)(tiles - 2 * pairs) * ((int64_t)1 << critical);
}

INLINE bool rows_equal(const uint8_t *a, const uint8_t *b, int lanes) {
  bool same = true;
  EACH_CHUNK(lane, lanes) {
    same &= lanes_equal(load(a + lane), load(b + lane)) == ALL_LANES;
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

static TARGET Outcome expand(Search *search, const View *view, const Budget *budget, Along along);

// Tries both directions along the lanes of `view`. Either leaves `spare`, and `moves` more.
INLINE Outcome try_axis(Search *search, const Operations *ops, const View *view, int moves,
                        int64_t spare, bool only_if_it_merges) {
  // With no move left, the bound holds only if the target is there.
  if (moves == 0) {
    search->nodes++;
    return found_by(search, view->wall);
  }
  const int critical = critical_exponent(search, moves);
  Forecast forecast = ops->forecast(view->grid, false, critical);
  if (only_if_it_merges && !forecast.merges) return REFUTED;

  Grid *child = &search->levels[moves + 1].child;
  UNROLLED for (int backward = 0; backward < 2; backward++) {
    if (++search->nodes % NODES_BETWEEN_CHECKS == 0 && !search->keep_going(search)) return STOPPED;
    if (backward) {
      forecast.across = forecast.twin_across;
      // Each displaced tile makes at most one pair more. If that could matter, look again.
      const int most = forecast.along > forecast.across ? forecast.along : forecast.across;
      if (spare_after(spare, critical, forecast.tiles, most + forecast.displaced) < 0) break;
      if (forecast.displaced) forecast = ops->forecast(view->grid, true, critical);
    }
    // Look-ahead: a move after which both axes break the bound is not played.
    const Budget next = {moves, spare_after(spare, critical, forecast.tiles, forecast.along),
                         spare_after(spare, critical, forecast.tiles, forecast.across)};
    // Twin rule: without three equal tiles in a row, both directions leave the same lanes.
    // The first twin tries the merges along them for both, and a slide only gives the other.
    const Along along = next.along < 0                 ? ALONG_NEVER
                        : forecast.triples             ? ALONG_ALWAYS
                        : forecast.merges && !backward ? ALONG_IF_IT_MERGES
                                                       : ALONG_NEVER;
    if (along == ALONG_NEVER && next.across < 0) continue;

    ops->slide(view->grid, backward, child);
    // A move that changes nothing is in no shortest line.
    if (!forecast.merges && !changed(view, backward, child)) continue;

    View moved = {child, view->length, view->lanes, view->wall ^ backward, view->side};
    // A grid that holds the target can spare every critical tile.
    if (spare_after(spare, critical, forecast.tiles, 0) >= 0 && ops->holds(child, search->target)) {
      return found_by(search, moved.wall);
    }
    if (moves >= TRIMMED_FROM_MOVES) moved.length = used_length(&moved);
    const Outcome outcome = expand(search, &moved, &next, along);
    if (outcome != REFUTED) return outcome == FOUND ? found_by(search, moved.wall) : outcome;
  }
  return REFUTED;
}

static TARGET Outcome expand(Search *search, const View *view, const Budget *budget, Along along) {
  const Operations *ops = operations_for(extent_of(view));
  const bool across = budget->across >= 0;
  Level *level = &search->levels[budget->moves];
  // A probe costs about two nodes, so depths whose subtrees are tiny go without the table.
  const bool tabled = level->recent_nodes >= TABLED_FROM_NODES * RECENT_WEIGHT;
  Key key = {0, 0};
  if (tabled) {
    // What is refuted depends on the target and on which moves were left to others.
    key = ops->fingerprint(view->grid, (uint64_t)search->target << 2 | along);
    __builtin_prefetch(bucket_of(search->table, key));
  }
  if (across) ops->transpose(view->grid, &level->turned);
  if (tabled && is_refuted(search->table, key, budget->moves)) return REFUTED;

  const uint64_t nodes_before = search->nodes;
  const View turned = {&level->turned, view->lanes, view->length, view->side, view->wall};
  Outcome outcome = GAVE_UP;
  if (search->nodes > search->gives_up_at) return GAVE_UP;
  if (search->sweeps && budget->moves <= MOST_SWEPT_MOVES) {
    outcome = search->sweep(search, view, &turned, budget, along);
    search->sweeps = outcome != GAVE_UP;
  }
  if (outcome == GAVE_UP) {
    const int moves = budget->moves - 1;
    outcome = across ? try_axis(search, ops, &turned, moves, budget->across, false) : REFUTED;
    if (outcome == REFUTED && along != ALONG_NEVER) {
      outcome = try_axis(search, ops, view, moves, budget->along, along == ALONG_IF_IT_MERGES);
    }
  }
  level->recent_nodes += search->nodes - nodes_before - level->recent_nodes / RECENT_WEIGHT;
  if (tabled && outcome == REFUTED) store_refuted(search->table, key, budget->moves);
  return outcome;
}

// The pairs of one exponent that a move merges, in the lanes that `step` walks along.
static int count_pairs(const uint8_t *cells, int size, int step, int exponent) {
  int pairs = 0;
  for (int lane = 0; lane < size; lane++) {
    const uint8_t *first = cells + lane * (size + 1 - step);
    for (int i = 0, waiting = 0; i < size; i++) {
      const int tile = first[i * step], same = tile == exponent;
      pairs += same & waiting;
      waiting = tile ? same & !waiting : waiting;
    }
  }
  return pairs;
}

// On a sparse board the depth-first search is faster, since it trims its grids and has the table.
static bool is_worth_sweeping(const uint8_t *cells, int size, int moves) {
  if (moves < FEWEST_SWEPT_MOVES || size > LARGEST_BATCHED_SIZE) return false;
  int tiles = 0;
  for (int i = 0; i < size * size; i++) tiles += cells[i] > 0;
  return tiles >= FEWEST_SWEPT_TILES && 100 * tiles >= LEAST_PERCENT_FILLED * size * size;
}

TARGET Outcome FIND_LINE(Search *search, const uint8_t *cells, int size, int moves) {
  Grid *root = &search->levels[0].child;
  memset(root, 0, sizeof *root);
  for (int i = 0; i <= moves; i++) {
    search->levels[i].recent_nodes = TABLED_FROM_NODES * RECENT_WEIGHT;
  }
  int64_t spare = -((int64_t)1 << search->target);
  const int critical = critical_exponent(search, moves);
  int tiles = 0;
  for (int row = 0; row < size; row++) {
    for (int column = 0; column < size; column++) {
      const int exponent = root->cell[row][column] = cells[row * size + column];
      if (exponent >= search->target) return FOUND;
      spare += (int64_t)(exponent > 0 && exponent >= search->target - moves) << exponent;
      tiles += exponent == critical;
    }
  }
  if (spare < 0) return REFUTED;
  const Budget budget = {
      moves, spare_after(spare, critical, tiles, count_pairs(cells, size, size, critical)),
      spare_after(spare, critical, tiles, count_pairs(cells, size, 1, critical))};
  const Along along = budget.along < 0 ? ALONG_NEVER : ALONG_ALWAYS;
  const View view = {root, size, size, UP, LEFT};
  search->sweeps = false;
  // Most lines that exist are found depth first in a few nodes, before a sweep has filled a batch.
  enum { NODES_BEFORE_SWEEPS = 100 };
  if (search->sweep && is_worth_sweeping(cells, size, moves)) {
    search->gives_up_at = search->nodes + NODES_BEFORE_SWEEPS;
    const Outcome outcome = expand(search, &view, &budget, along);
    if (outcome != GAVE_UP) return outcome;
    search->sweeps = true;
  }
  search->gives_up_at = UINT64_MAX;
  return expand(search, &view, &budget, along);
}
