// The last moves of a long search on a large board, a batch of positions at a time. It has the
// prunes of search.h, but no table. Each depth has two batches, which are emptied when full:
//
//     waiting --forecast--> promising --slide--> the next depth's waiting

#include "batch.h"

// Positions recur where moves merge nothing, and only the table would notice. So a sweep gives up
// once over one move in IDLE_SHARE is such, beyond a few.
enum { IDLE_SHARE = 4, IDLE_MOVES_ALLOWED = 16 };

typedef struct {
  int32_t spare;  // after its move, counted in the tiles that are critical then
  uint32_t line;  // two bits a move, the last lowest
  uint8_t wall, side;
  uint8_t board;  // its place in the batch that it comes from
  uint8_t along;  // once it has moved: an Along
  uint8_t must_merge;  // before that: how many twins, the forward one first, are skipped otherwise
  bool backward;
  uint8_t least_singles[2];  // after its move, along and across, as foreseen
  uint8_t doubt;             // how many more there may be
} Position;

typedef struct {
  int count;
  Position positions[LANES];
  Vector cells[];
} Batch;

typedef struct {
  Search *search;
  const BatchOperations *ops;
  int moves;
  int64_t patience;
  Batch *waiting[MOST_SWEPT_MOVES], *promising[MOST_SWEPT_MOVES];  // by the moves after theirs
} Sweep;

static TARGET Outcome forecast_waiting(Sweep *sweep, int moves);
static TARGET Outcome slide_promising(Sweep *sweep, int moves);

// Adds positions to a batch, and empties that whenever it is full.
static TARGET Outcome pass_on(Sweep *sweep, const Batch *from, const Position *positions, int count,
                              bool across, Batch *to, int moves) {
  const bool is_waiting = to == sweep->waiting[moves];
  // So near the end, a position that keeps the bound all but surely has a line.
  const int full = moves < (is_waiting ? 1 : 2) ? 1 : LANES;
  for (const Position *end = positions + count; positions < end;) {
    Vector sources = splat(-1);
    int place = to->count;
    for (; positions < end && place < LANES; positions++, place++) {
      sources[place] = (int8_t)positions->board;
      to->positions[place] = *positions;
    }
    to->count = place;
    sweep->ops->copy(from->cells, across, sources, to->cells);
    if (place < full) break;
    const Outcome outcome = (is_waiting ? forecast_waiting : slide_promising)(sweep, moves);
    if (outcome != REFUTED) return outcome;
  }
  return REFUTED;
}

// Sets of boards are bits.
INLINE uint64_t nonzero(Vector bytes) { return ~lanes_equal(bytes, splat(0)); }
INLINE uint64_t at_most(Vector a, Vector b) { return lanes_equal(larger(a, b), b); }
INLINE Vector less_down_to_0(Vector a, Vector b) {
  return (Vector)((Bytes)larger(a, b) - (Bytes)b);
}
INLINE uint64_t take_boards(Batch *batch) {
  const uint64_t boards = UINT64_MAX >> (64 - batch->count);
  batch->count = 0;
  return boards;
}
#define EACH_BOARD(board, boards) \
  for (uint64_t set = (boards), board; set && (board = __builtin_ctzll(set), 1); set &= set - 1)

static TARGET Outcome forecast_waiting(Sweep *sweep, int moves) {
  Search *search = sweep->search;
  Batch *batch = sweep->waiting[moves];
  const unsigned nodes = 2 * batch->count;
  search->nodes += nodes;
  if (search->nodes % NODES_BETWEEN_CHECKS < nodes && !search->keep_going(search)) return STOPPED;

  const uint64_t boards = take_boards(batch);
  Vector spare = {0}, must_merge = {0};
  EACH_BOARD(board, boards) {
    const Position *position = &batch->positions[board];
    spare[board] = (int8_t)(position->spare < 255 ? position->spare : 255);
    must_merge[board] = (int8_t)position->must_merge;
  }
  Singles singles;
  const int critical = moves ? critical_exponent(search, moves) : NO_TILE;
  const Merges merges = sweep->ops->forecast(batch->cells, critical, &singles);
  const uint64_t merging = nonzero(merges.any), triples = nonzero(merges.triples);
  sweep->patience += nodes - 2 * IDLE_SHARE * count_ones(boards & ~merging & ~nonzero(must_merge));
  if (sweep->patience < 0) return GAVE_UP;

  Position promising[2 * LANES];
  int count = 0;
  UNROLLED for (int backward = 0; backward < 2; backward++) {
    // Each displaced tile makes at most one pair more.
    const Vector doubt = backward ? add_up_to_255(merges.displaced, merges.displaced) : splat(0);
    const Vector least_along = less_down_to_0(singles.along, doubt);
    const Vector across = backward ? singles.twin_across : singles.across;
    const Vector least_across = less_down_to_0(across, doubt);
    const uint64_t played = boards & (merging | at_most(must_merge, splat(backward)));
    const uint64_t along = triples | (backward ? 0 : merging);  // the twin rule
    const uint64_t keeps_bound =
        (along & at_most(least_along, spare)) | at_most(least_across, spare);
    EACH_BOARD(board, played & keeps_bound) {
      Position *next = &promising[count++];
      *next = batch->positions[board];
      next->board = (uint8_t)board;
      next->backward = backward;
      next->least_singles[0] = (uint8_t)least_along[board];
      next->least_singles[1] = (uint8_t)least_across[board];
      next->doubt = (uint8_t)doubt[board];
      next->along = (along >> board & 1) + (triples >> board & 1);
    }
  }
  return pass_on(sweep, batch, promising, count, false, sweep->promising[moves], moves);
}

static TARGET Outcome slide_promising(Sweep *sweep, int moves) {
  Search *search = sweep->search;
  Batch *batch = sweep->promising[moves];
  const uint64_t boards = take_boards(batch);
  Vector backward = {0};
  int doubt = 0;
  EACH_BOARD(board, boards) {
    backward[board] = batch->positions[board].backward;
    doubt += batch->positions[board].doubt;
  }
  // Too few singles only leave too large a spare. With much doubt, they are counted anew.
  const bool recounts = doubt > count_ones(boards);
  const Vector largest = sweep->ops->slide(batch->cells, backward);
  EACH_BOARD(board, boards & at_most(splat(search->target), largest)) {
    const Position *last = &batch->positions[board];
    uint32_t line = last->line << 2 | (last->wall ^ last->backward);
    for (int i = moves; i < sweep->moves; i++, line >>= 2) found_by(search, line & 3);
    return FOUND;
  }
  for (int across = 1; across >= 0 && moves > 0; across--) {
    const int critical = critical_exponent(search, moves);
    Bytes singles = {0};
    if (recounts) singles = (Bytes)sweep->ops->singles(batch->cells, across, critical);
    Position waiting[LANES];
    int count = 0;
    EACH_BOARD(board, boards) {
      const Position *now = &batch->positions[board];
      const uint8_t wall = now->wall ^ now->backward;
      const int32_t spare = now->spare - (recounts ? singles[board] : now->least_singles[across]);
      // Its lanes are packed, so a forward move along them changes nothing unless it merges.
      waiting[count] = (Position){.spare = spare / 2,
                                  .line = now->line << 2 | wall,
                                  .wall = across ? now->side : wall,
                                  .side = across ? wall : now->side,
                                  .board = (uint8_t)board,
                                  .must_merge = across ? 0 : now->along == ALONG_ALWAYS ? 1 : 2};
      count += (spare >= 0) & (across | (now->along != ALONG_NEVER));
    }
    const Outcome outcome =
        pass_on(sweep, batch, waiting, count, across, sweep->waiting[moves - 1], moves - 1);
    if (outcome != REFUTED) return outcome;
  }
  return REFUTED;
}

static TARGET void start_with(Sweep *sweep, const View *view, int64_t spare, int must_merge) {
  Batch *batch = sweep->waiting[sweep->moves - 1];
  const int n = sweep->ops->size, board = batch->count++;
  const int critical = sweep->search->target - (sweep->moves - 1);
  spare = critical > 0 ? spare >> critical : spare << -critical;
  batch->positions[board] = (Position){
      .spare = (int32_t)spare, .wall = view->wall, .side = view->side, .must_merge = must_merge};
  for (int lane = 0; lane < view->lanes; lane++) {
    for (int i = 0; i < view->length; i++) {
      batch->cells[lane * n + i][board] = (int8_t)view->grid->cell[i][lane];
    }
  }
}

TARGET Outcome SWEEP_FROM(Search *search, const View *view, const View *turned,
                          const Budget *budget, Along along) {
  const BatchOperations *ops = batch_operations_for(extent_of(view));
  const size_t bytes = sizeof(Batch) + sizeof(Vector) * ops->size * ops->size;
  char *memory = malloc(2 * bytes * budget->moves + LANES), *next = memory;
  if (!memory) return GAVE_UP;
  Sweep sweep = {search, ops, budget->moves, IDLE_SHARE * IDLE_MOVES_ALLOWED, {0}, {0}};
  for (int i = 0; i < sweep.moves; i++, next += 2 * bytes) {
    sweep.waiting[i] = align_up(next, LANES);
    sweep.promising[i] = align_up(next + bytes, LANES);
    sweep.waiting[i]->count = sweep.promising[i]->count = 0;
  }
  memset(sweep.waiting[sweep.moves - 1], 0, bytes);  // a first copy clears each of the others
  if (budget->across >= 0) start_with(&sweep, turned, budget->across, 0);
  if (along != ALONG_NEVER) start_with(&sweep, view, budget->along, along == ALONG_ALWAYS ? 0 : 2);
  Outcome outcome = REFUTED;
  for (int moves = sweep.moves - 1; moves >= 0 && outcome == REFUTED; moves--) {
    if (sweep.waiting[moves]->count) outcome = forecast_waiting(&sweep, moves);
    if (outcome != REFUTED || !sweep.promising[moves]->count) continue;
    outcome = slide_promising(&sweep, moves);
  }
  free(memory);
  return outcome;
}
