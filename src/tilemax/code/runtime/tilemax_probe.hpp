// Finds the grids in a C++ value. What is a grid is decided by the compiler.
#include "tilemax_probe.h"

#ifdef __GNUC__
#define TILEMAX_NOINLINE __attribute__((noinline))
#else
#define TILEMAX_NOINLINE
#endif

namespace tilemax {

struct Path {
  char text[TILEMAX_LONGEST_PATH];
  Path(const char *name, const char *member) { tilemax_join(text, name, member, -1); }
  Path(const char *name, int index) { tilemax_join(text, name, "", index); }
  operator const char *() const { return text; }
};

// Of several overloads that compile, the one with the highest choice is taken.
template <int N> struct Choice : Choice<N - 1> {};
template <> struct Choice<0> {};
using Best = Choice<4>;

template <class T, decltype(sizeof 0) N> long length(const T (&)[N]) { return N; }
template <class T> auto length(const T &x) -> decltype(&*(x.begin() + 0), &x[0], 0L) {
  return x.size();
}

// A cell is an integer, or a tile with a flag.
template <class T> auto tile(const T &x, Choice<2>) -> decltype(T() % 2, T(x << 1), 0LL) {
  return x;
}
template <class T> auto tile(const T &x, Choice<1>) -> decltype(x.first % 2, x.second + 0, 0LL) {
  return x.first;
}
template <class T> auto tile(const T &x, Choice<0>) -> decltype(x.tilemax_tile()) {
  return x.tilemax_tile();
}

template <class T> void see(const char *name, const T &x);

template <class Row> bool read(const Row &row, long have, int first, int count, tilemax_value *to) {
  if (have < first + count) return false;
  for (int i = 0; i < count; i++) {
    if (!tilemax_readable(&row[first + i], sizeof row[0])) return false;
    to[i] = tilemax::tile(row[first + i], Best());
  }
  return true;
}

template <class T>
auto items(const char *name, const T &x, long count, Choice<2>)
    -> decltype(tilemax::tile(x[0], Best()), void()) {
  tilemax_value cells[TILEMAX_MOST_CELLS];
  const int all = tilemax_size * tilemax_size, lane = tilemax_size + tilemax_offset;
  if (tilemax::read(x, count, 0, all, cells)) tilemax_cells(name, '=', cells, all);
  const int shown = count < lane ? count : lane;
  const bool shows_lanes = tilemax_in_window || tilemax_reads;
  if (shows_lanes && shown > 0 && tilemax::read(x, count, 0, shown, cells)) {
    tilemax_cells(name, ':', cells, shown);
  }
}

template <class T>
auto items(const char *name, const T &x, long count, Choice<1>)
    -> decltype(tilemax::length(x[0]), tilemax::tile(x[0][0], Best()), void()) {
  tilemax_value cells[TILEMAX_MOST_CELLS];
  const int size = tilemax_size, first = tilemax_offset;
  if (count < first + size) return;
  for (int i = 0; i < size; i++) {
    const auto &row = x[first + i];
    if (!tilemax_readable(&row, sizeof row)) return;
    if (!tilemax::read(row, tilemax::length(row), first, size, cells + i * size)) return;
  }
  tilemax_cells(name, '=', cells, size * size);
}

template <class T> void items(const char *name, const T &x, long count, Choice<0>) {
  for (int i = 0; i < count && count <= TILEMAX_MOST_ITEMS; i++) {
    if (tilemax_readable(&x[i], sizeof x[i])) tilemax::see(Path(name, i), x[i]);
  }
}

template <class T>
auto value(const char *name, const T &x, Choice<3>) -> decltype(x.tilemax_members(name)) {
  x.tilemax_members(name);
}
template <class T>
auto value(const char *name, const T &x, Choice<2>) -> decltype(tilemax::length(x), void()) {
  tilemax::items(name, x, tilemax::length(x), Best());
}
template <class T>
auto value(const char *name, const T &x, Choice<1>) -> decltype(&x.first, &x.second, void()) {
  tilemax::see(Path(name, ".first"), x.first);
  tilemax::see(Path(name, ".second"), x.second);
}
template <class T> struct Opened : T {  // a queue or a stack, whose items are protected
  static const typename T::container_type &items_of(const T &x) { return x.*&Opened::c; }
};
template <class T, class = typename T::container_type>
void value(const char *name, const T &x, Choice<4>) {
  tilemax::see(name, Opened<T>::items_of(x));
}
template <class T> void value(const char *, const T &, Choice<0>) {}

template <class T> TILEMAX_NOINLINE void see(const char *name, const T &x) {
  tilemax::value(name, x, Best());
}
template <class T> TILEMAX_NOINLINE void see_all(const char *name, T *x, long count) {
  tilemax::items(name, x, count, Best());
}

template <class T>
auto spell(int node, const T &x, Choice<2>) -> decltype(T(x).flip(), bool(x), void()) {
  const bool flag = x;  // of a vector<bool>
  tilemax_read(node, &flag, sizeof flag, 1);
}
template <class T> auto spell(int node, const T &x, Choice<1>) -> decltype(~x, 1 % x, void()) {
  const tilemax_value number = x;
  tilemax_read(node, &number, sizeof number, sizeof x == 1 && T(2) == T(1));
}
template <class T> void spell(int node, const T &, Choice<0>) { tilemax_read(node, 0, 0, 0); }

template <class T> T was_read(int node, T &&x) {
  if (tilemax_in_window || tilemax_reads_left > 0) tilemax::spell(node, x, Best());
  return static_cast<T &&>(x);
}

}  // namespace tilemax
