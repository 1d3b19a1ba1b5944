/* What a probed C or C++ program calls. It includes nothing, so that no name can clash. */
#ifndef TILEMAX_PROBE_H
#define TILEMAX_PROBE_H

#ifdef __cplusplus
extern "C" {
#endif

typedef long long tilemax_value;
extern int tilemax_size, tilemax_offset, tilemax_in_window, tilemax_reads, tilemax_reads_left;

char tilemax_enter(void);
void tilemax_leave(char *unused);
#ifdef __cplusplus /* Visual Studio's compiler has no attribute for this */
struct tilemax_call {
  tilemax_call() { tilemax_enter(); }
  ~tilemax_call() { tilemax_leave(0); }
};
#define TILEMAX_COUNT_DEPTH tilemax_call tilemax_frame
#else
#define TILEMAX_COUNT_DEPTH \
  char tilemax_frame __attribute__((cleanup(tilemax_leave))) = tilemax_enter()
#endif

/* Whether this probe is to report. If so, its variables follow, and then `tilemax_end`. */
int tilemax_begin(int probe);
void tilemax_end(void);

/* An array of integers with `levels` subscripts. The sizes are those of x, x[0], x[0][0] and
   x[0][0][0], with 0 for a pointer. */
void tilemax_array(const char *name, const void *start, int levels, long size0, long size1,
                   long size2, long size3);

/* A value that a statement reads. Its size is 0 unless it is an integer. */
void tilemax_read(int node, const void *address, long bytes, int is_truth);
#define TILEMAX_READ(node, ...)                                                       \
  __extension__({                                                                     \
    __auto_type tilemax_it = (__VA_ARGS__);                                           \
    tilemax_read(node, &tilemax_it,                                                   \
                 sizeof tilemax_it * (__builtin_classify_type(tilemax_it) <= 4), 0);  \
    tilemax_it;                                                                       \
  })

/* `mark` is '=' for a grid, ':' for a lane and '@' for where a grid and its rows lie. */
void tilemax_cells(const char *name, char mark, const tilemax_value *cells, int count);
int tilemax_readable(const void *start, long bytes);
void tilemax_join(char *path, const char *name, const char *member, int index);

enum { TILEMAX_MOST_CELLS = 400, TILEMAX_MOST_ITEMS = 12, TILEMAX_LONGEST_PATH = 128 };

#ifdef __cplusplus
}
#endif
#endif
