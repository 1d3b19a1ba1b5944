/* Runs inside a probed C or C++ program. The files' formats are described in trace.py. */
#include "tilemax_probe.h"

#define __USE_MINGW_ANSI_STDIO 1 /* older C libraries on Windows lack %lld */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#if defined(_WIN32)
#include <windows.h>
#elif !defined(__wasm__)
#include <sys/uio.h>
#include <sys/socket.h>
#endif

enum { MOST_PROBES = 1 << 16, MOST_EDGES = 256, LONGEST_REPORT = 1 << 17, PAGE = 4096 };
enum { PROFILE_NANOSECONDS = 600000000 };

int tilemax_size, tilemax_offset, tilemax_in_window, tilemax_reads, tilemax_reads_left;
static FILE *trace;
static char only[TILEMAX_LONGEST_PATH], switched_on[MOST_PROBES];
static long long step, room, edges[MOST_EDGES + 1], *next_edge = edges;
static int may_exit, depth, current_probe, stopped;
static char wanted[LONGEST_REPORT], report[LONGEST_REPORT], last_report[LONGEST_REPORT], *report_end;

/* The numbers on one line, one a call. */
static int next_number(FILE *file, long long *number) {
  int c = fgetc(file);
  return c != '\n' && c != EOF && fscanf(file, "%lld", number) == 1;
}

static void start(void) {
  FILE *file = fopen("tilemax.request", "r");
  trace = fopen("tilemax.trace", "w");
  if (!file || !trace || !fgets(only, sizeof only, file)) _Exit(1);
  only[strcspn(only, "\n")] = 0;
  if (fscanf(file, "%d%d%lld", &tilemax_size, &tilemax_offset, &room) != 3) _Exit(1);
  if (fscanf(file, "%d%d", &tilemax_reads, &may_exit) != 2) _Exit(1);
  fgetc(file);
  long long number;
  while (next_number(file, &number)) switched_on[number % MOST_PROBES] = 1;
  int count = 0;
  while (count < MOST_EDGES && next_number(file, &edges[count])) count++;
  if (!fgets(wanted, sizeof wanted, file) || *wanted == '\n') *wanted = 0;
  fclose(file);
}

static void stop(const char *mark) {
  fputs(mark, trace);
  fflush(trace);
  if (may_exit) _Exit(0);
  stopped = 1;
}

char tilemax_enter(void) { return (char)depth++; }

void tilemax_leave(char *unused) {
  (void)unused;
  depth--;
}

static long long nanoseconds(void) {
#if defined(_WIN32)
  return GetTickCount() * 1000000LL; /* so coarse that it takes samples */
#else
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1000000000LL + now.tv_nsec;
#endif
}

static void profile(int probe) {
  static struct { long long step, count, time; } spent[MOST_PROBES];
  static long long began, last;
  const long long now = nanoseconds();
  if (!began) began = last = now;
  spent[probe].step = step;
  spent[probe].count++;
  spent[probe].time += now - last;
  last = now;
  if (now - began < PROFILE_NANOSECONDS) return;
  for (int i = 0; i < MOST_PROBES; i++) {
    if (!spent[i].count) continue;
    fprintf(trace, "%lld %d 0 spent:%lld,%lld\n", spent[i].step, i, spent[i].count, spent[i].time);
  }
  stop("");
}

int tilemax_begin(int probe) {
  if (!trace) start();
  if (tilemax_reads < 0) profile(probe % MOST_PROBES);
  if (++step == *next_edge) {
    tilemax_in_window = !tilemax_in_window;
    if (!*++next_edge) stop("");
  }
  if (stopped || !(tilemax_in_window || switched_on[probe % MOST_PROBES])) return 0;
  current_probe = probe;
  report_end = report;
  *report_end = 0;
  return 1;
}

void tilemax_end(void) {
  if (*wanted && !*report) return;
  const char *shown = strcmp(report, last_report) ? report : " ^";
  room -= fprintf(trace, "%lld %d %d%s\n", step, current_probe, depth, shown);
  strcpy(last_report, report);
  tilemax_reads_left = tilemax_reads;
  if (tilemax_reads) fflush(trace); /* the moves before a crash are judged too */
  if (room < 0) stop("!\n");
}

void tilemax_cells(const char *name, char mark, const tilemax_value *cells, int count) {
  const long most = TILEMAX_LONGEST_PATH + 24L * count;
  if (strncmp(name, only, strlen(only)) || report + LONGEST_REPORT - report_end < most) return;
  char *const before = report_end, *const values = before + sprintf(before, " %.100s", name);
  report_end = values;
  for (int i = 0; i < count; i++) {
    report_end += sprintf(report_end, "%c%lld", i ? ',' : mark, cells[i]);
  }
  if (*wanted && !strstr(wanted, values + 1)) *(report_end = before) = 0;
}

static tilemax_value integer_at(const void *address, long bytes) {
  return bytes == 1   ? *(const int8_t *)address
         : bytes == 2 ? *(const int16_t *)address
         : bytes == 4 ? *(const int32_t *)address
                      : *(const int64_t *)address;
}

void tilemax_read(int node, const void *address, long bytes, int is_truth) {
  if (stopped || !(tilemax_in_window || tilemax_reads_left > 0)) return;
  tilemax_reads_left--;
  const tilemax_value value = bytes ? integer_at(address, bytes) : 0;
  if (bytes && !is_truth) room -= fprintf(trace, "~%d %lld\n", node, value);
  else room -= fprintf(trace, "~%d %c\n", node, !bytes ? '?' : value ? 'T' : 'F');
}

void tilemax_join(char *path, const char *name, const char *member, int index) {
  if (index < 0) snprintf(path, TILEMAX_LONGEST_PATH, "%s%s", name, member);
  else snprintf(path, TILEMAX_LONGEST_PATH, "%s[%d]", name, index);
}

/* A learner's pointer may be null, freed or never set, and reading it must not crash. */
static int page_readable(uintptr_t page) {
#if defined(__wasm__)
  return page * PAGE / 65536 < __builtin_wasm_memory_size(0);
#elif defined(_WIN32)
  return !IsBadReadPtr((const void *)(page * PAGE), 1);
#else
  /* The system reports a bad address as an error. These calls have names that no learner
     gives to a function of their own, unlike `read`, `write` and `pipe`. */
  static int ends[2];
  char byte;
  struct iovec from = {(void *)(page * PAGE), 1}, to = {&byte, 1};
  if (!ends[1] && socketpair(AF_UNIX, SOCK_STREAM, 0, ends)) return 0;
  return writev(ends[1], &from, 1) == 1 && readv(ends[0], &to, 1) == 1;
#endif
}

int tilemax_readable(const void *start, long bytes) {
  static uintptr_t known[1024];
  const uintptr_t first = (uintptr_t)start / PAGE, last = ((uintptr_t)start + bytes - 1) / PAGE;
  if (!start || last < first) return 0;
  for (uintptr_t page = first; page <= last; page++) {
    if (known[page % 1024] != page + 1 && !page_readable(page)) return 0;
    known[page % 1024] = page + 1;
  }
  return 1;
}

typedef struct {
  const char *start;
  int levels;
  const long *sizes;
} Array;

static long stride_of(Array array) { return array.sizes[1] ? array.sizes[1] : (long)sizeof(void *); }

static int holds(Array array, long count) {
  const long bytes = count * stride_of(array);
  return (!array.sizes[0] || bytes <= array.sizes[0]) && tilemax_readable(array.start, bytes);
}

static Array element(Array array, int index) {
  Array inner = {array.start + index * stride_of(array), array.levels - 1, array.sizes + 1};
  if (!array.sizes[1]) memcpy(&inner.start, inner.start, sizeof inner.start);
  return inner;
}

static int read_cells(Array row, int first, int count, tilemax_value *cells) {
  if (!holds(row, first + count)) return 0;
  for (int i = 0; i < count; i++) {
    cells[i] = integer_at(element(row, first + i).start, row.sizes[1]);
  }
  return 1;
}

static void see_array(const char *name, Array array) {
  tilemax_value cells[TILEMAX_MOST_CELLS];
  const int size = tilemax_size, first = tilemax_offset;
  if (array.levels == 1) {
    if (read_cells(array, 0, size * size, cells)) tilemax_cells(name, '=', cells, size * size);
    if ((tilemax_in_window || tilemax_reads) && read_cells(array, 0, size + first, cells)) {
      tilemax_cells(name, ':', cells, size + first);
    }
  } else if (array.levels == 2) {
    if (!holds(array, first + size)) return;
    for (int i = 0; i < size; i++) {
      if (!read_cells(element(array, first + i), first, size, cells + i * size)) return;
    }
    tilemax_cells(name, '=', cells, size * size);
    if (tilemax_in_window && size > 1) {
      const tilemax_value places[] = {(intptr_t)array.start, (intptr_t)element(array, first).start,
                                      (intptr_t)element(array, first + 1).start};
      tilemax_cells(name, '@', places, 3);
    }
  } else {
    for (int i = 0; i < TILEMAX_MOST_ITEMS && holds(array, i + 1); i++) {
      char path[TILEMAX_LONGEST_PATH];
      tilemax_join(path, name, "", i);
      see_array(path, element(array, i));
    }
  }
}

void tilemax_array(const char *name, const void *start, int levels, long size0, long size1,
                   long size2, long size3) {
  const long sizes[] = {size0, size1, size2, size3};
  const Array array = {(const char *)start, levels, sizes};
  see_array(name, array);
}
