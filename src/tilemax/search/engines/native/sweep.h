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
} Position;

typedef struct {
  int count;
  int size;  // every cell beyond it is 0
  Position positions[LANES];
  Vector cells[STRIDE * STRIDE];
} Batch;

typedef struct {
  Search *search;
  int moves;
  int64_t patience;
  Batch *waiting, *promising;  // by the moves after theirs
} Sweep;

static TARGET Outcome forecast_waiting(Sweep *sweep, int moves);
static TARGET Outcome slide_promising(Sweep *sweep, int moves);

// Adds positions to a batch, and empties that whenever it is full.
static TARGET Outcome pass_on(Sweep *sweep, const Batch *from, const Position *positions, int count,
                              bool across, Batch *to, int moves) {
  const bool is_waiting = to == &sweep->waiting[moves];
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
    const int size = from->size > to->size ? from->size : to->size;
    batch_operations_for(size)->copy(from->cells, across, sources, to->cells);
    to->size = sources[0] >= 0 ? from->size : size;
    if (place < full) break;
    const Outcome outcome = (is_waiting ? forecast_waiting : slide_promising)(sweep, moves);
    if (outcome != REFUTED) return outcome;
  }
  return REFUTED;
}

// Sets of boards are bits.
INLINE uint64_t nonzero(Vector bytes) { return ~lanes_equal(bytes, splat(0)); }
INLINE uint64_t at_most(Vector a, Vector b) { return lanes_equal(larger(a, b), b); }
INLINE uint64_t take_boards(Batch *batch) {
  const uint64_t boards = UINT64_MAX >> (64 - batch->count);
  batch->count = 0;
  return boards;
}
#define EACH_BOARD(board, boards) \
  for (uint64_t rest = (boards), board; rest && (board = __builtin_ctzll(rest), 1); rest &= rest - 1)

static TARGET Outcome forecast_waiting(Sweep *sweep, int moves) {
  Search *search = sweep->search;
  Batch *batch = &sweep->waiting[moves];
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
  const Merges merges = batch_operations_for(batch->size)->forecast(batch->cells, critical, &singles);
  const uint64_t merging = nonzero(merges.any), triples = nonzero(merges.triples);
  sweep->patience += nodes - 2 * IDLE_SHARE * count_ones(boards & ~merging & ~nonzero(must_merge));
  if (sweep->patience < 0) return GAVE_UP;

  Position promising[2 * LANES];
  int count = 0;
  UNROLLED for (int backward = 0; backward < 2; backward++) {
    // Each displaced tile makes at most one pair more.
    if (backward) spare = add_up_to_255(spare, add_up_to_255(merges.displaced, merges.displaced));
    const uint64_t played = boards & (merging | at_most(must_merge, splat(backward)));
    const uint64_t along = triples | (backward ? 0 : merging);  // the twin rule
    const uint64_t keeps_bound = (along & at_most(singles.along, spare)) |
                                 at_most(backward ? singles.twin_across : singles.across, spare);
    EACH_BOARD(board, played & keeps_bound) {
      Position *next = &promising[count++];
      *next = batch->positions[board];
      next->board = (uint8_t)board;
      next->backward = backward;
      next->along = (along >> board & 1) + (triples >> board & 1);
    }
  }
  return pass_on(sweep, batch, promising, count, false, &sweep->promising[moves], moves);
}

static TARGET Outcome slide_promising(Sweep *sweep, int moves) {
  Search *search = sweep->search;
  Batch *batch = &sweep->promising[moves];
  const uint64_t boards = take_boards(batch);
  Vector backward = {0};
  EACH_BOARD(board, boards) backward[board] = batch->positions[board].backward;
  const Vector largest = batch_operations_for(batch->size)->slide(batch->cells, backward);
  batch->size = size_in_use(batch->cells, batch->size);
  const BatchOperations *ops = batch_operations_for(batch->size);
  EACH_BOARD(board, boards & at_most(splat(search->target), largest)) {
    const Position *last = &batch->positions[board];
    uint32_t line = last->line << 2 | (last->wall ^ last->backward);
    for (int i = moves; i < sweep->moves; i++, line >>= 2) found_by(search, line & 3);
    return FOUND;
  }
  for (int across = 1; across >= 0 && moves > 0; across--) {
    const int critical = critical_exponent(search, moves);
    const Bytes singles = (Bytes)ops->singles(batch->cells, across, critical);
    Position waiting[LANES];
    int count = 0;
    EACH_BOARD(board, boards) {
      const Position *now = &batch->positions[board];
      const uint8_t wall = now->wall ^ now->backward;
      const int32_t spare = now->spare - singles[board];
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
        pass_on(sweep, batch, waiting, count, across, &sweep->waiting[moves - 1], moves - 1);
    if (outcome != REFUTED) return outcome;
  }
  return REFUTED;
}

static TARGET void start_with(Sweep *sweep, const View *view, int64_t spare, int must_merge) {
  Batch *batch = &sweep->waiting[sweep->moves - 1];
  const int board = batch->count++;
  const int critical = sweep->search->target - (sweep->moves - 1);
  spare = critical > 0 ? spare >> critical : spare << -critical;
  batch->positions[board] = (Position){
      .spare = (int32_t)spare, .wall = view->wall, .side = view->side, .must_merge = must_merge};
  for (int lane = 0; lane < view->lanes; lane++) {
    for (int i = 0; i < view->length; i++) {
      batch->cells[lane * STRIDE + i][board] = (int8_t)view->grid->cell[i][lane];
    }
  }
}

TARGET Outcome SWEEP_FROM(Search *search, const View *view, const View *turned,
                          const Budget *budget, Along along) {
  const int depths = budget->moves, extent = (extent_of(view) + 1) / 2 * 2;
  void *memory = malloc(2 * depths * sizeof(Batch) + LANES);
  if (!memory) return GAVE_UP;
  Batch *batches = align_up(memory, LANES), *first = &batches[depths - 1];
  for (int i = 0; i < 2 * depths; i++) {
    batches[i].count = 0;
    batches[i].size = STRIDE;  // so that the first copy clears all of it
  }
  memset(first->cells, 0, sizeof first->cells);
  first->size = extent > SMALLEST_BATCH ? extent : SMALLEST_BATCH;
  Sweep sweep = {search, depths, IDLE_SHARE * IDLE_MOVES_ALLOWED, batches, batches + depths};
  if (budget->across >= 0) start_with(&sweep, turned, budget->across, 0);
  if (along != ALONG_NEVER) start_with(&sweep, view, budget->along, along == ALONG_ALWAYS ? 0 : 2);
  Outcome outcome = REFUTED;
  for (int moves = sweep.moves - 1; moves >= 0 && outcome == REFUTED; moves--) {
    if (sweep.waiting[moves].count) outcome = forecast_waiting(&sweep, moves);
    if (outcome != REFUTED || !sweep.promising[moves].count) continue;
    outcome = slide_promising(&sweep, moves);
  }
  free(memory);
  return outcome;
}
