// The Python face of the kernel: picks a build by CPU, owns the table, releases the GIL.
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>
#include <string.h>

#if defined(__linux__)
#include <sys/mman.h>
#endif
#if defined(__x86_64__)
#include <cpuid.h>
#endif

#include "kernel.h"

static const char TABLE_NAME[] = "tilemax.table";

Grid hash_keys[HASH_PASSES];

static struct {
  const char *name;
  FindLine *find_line;
  SweepFrom *sweep;
} builds[3];
static int build_count;

static void add_build(const char *name, FindLine *find_line, SweepFrom *sweep) {
  builds[build_count].name = name;
  builds[build_count].sweep = sweep;
  builds[build_count++].find_line = find_line;
}

#if defined(__x86_64__)
static bool has_all(unsigned bits, unsigned wanted) { return (bits & wanted) == wanted; }

// Asks the CPU itself: __builtin_cpu_supports needs a start-up routine that not every linker adds.
static void detect_x86_builds(void) {
  enum { SAVES_AVX = 0x06, SAVES_AVX512 = 0xe6 };  // registers that the system keeps for a thread
  unsigned basic, extended, saved, a, b, c, d;
  if (!__get_cpuid(1, &a, &b, &basic, &d) || !has_all(basic, bit_OSXSAVE | bit_POPCNT) ||
      !__get_cpuid_count(7, 0, &a, &extended, &c, &d)) {
    return;
  }
  __asm__ volatile("xgetbv" : "=a"(saved), "=d"(d) : "c"(0));
  if (!has_all(saved, SAVES_AVX) || !has_all(extended, bit_AVX2 | bit_BMI | bit_BMI2)) return;
  if (has_all(saved, SAVES_AVX512) &&
      has_all(extended, bit_AVX512F | bit_AVX512BW | bit_AVX512VL)) {
    const bool has_bytes = has_all(c, bit_AVX512VBMI | bit_AVX512BITALG);
    add_build("avx512", find_line_avx512, has_bytes ? sweep_512 : sweep_256);
  }
  add_build("avx2", find_line_avx2, sweep_256);
}
#endif

static SweepFrom *portable_sweep(void) {
#if defined(__x86_64__)
  unsigned a, b, basic, d;
  return __get_cpuid(1, &a, &b, &basic, &d) && has_all(basic, bit_SSE4_1) ? sweep_128 : NULL;
#elif HAS_SWEEP_128
  return sweep_128;
#else
  return NULL;
#endif
}

static PyObject *list_builds(PyObject *module, PyObject *unused) {
  (void)module, (void)unused;
  PyObject *names = PyList_New(build_count);
  for (int i = 0; names && i < build_count; i++) {
    PyObject *name = PyUnicode_FromString(builds[i].name);
    if (!name || PyList_SetItem(names, i, name) < 0) Py_CLEAR(names);
  }
  return names;
}

static void free_table(PyObject *capsule) { free(PyCapsule_GetPointer(capsule, TABLE_NAME)); }

static PyObject *new_table(PyObject *module, PyObject *argument) {
  (void)module;
  const size_t most_bytes = PyLong_AsSize_t(argument);
  if (PyErr_Occurred()) return NULL;
  Table *table = create_table(most_bytes);
  if (!table) return PyErr_NoMemory();
#if defined(MADV_HUGEPAGE)
  // Probes are random, so small pages would cost a fault or a TLB miss each.
  const size_t huge_page = 2 << 20, bytes = (table->index_mask + 1) * sizeof(Bucket);
  if (bytes > huge_page) madvise(align_up(table, huge_page), bytes - huge_page, MADV_HUGEPAGE);
#endif
  PyObject *capsule = PyCapsule_New(table, TABLE_NAME, free_table);
  if (!capsule) free(table);
  return capsule;
}

typedef struct {
  Search search;  // first, so that keep_going can find the rest
  PyObject *tick;
  PyThreadState *thread;
  uint64_t nodes_told;
} Call;

static unsigned long long untold_nodes(Call *call) {
  const uint64_t untold = call->search.nodes - call->nodes_told;
  call->nodes_told = call->search.nodes;
  return untold;
}

// Hands the nodes so far to Python, which stops the search by raising.
static bool keep_going(Search *search) {
  Call *call = (Call *)search;
  PyEval_RestoreThread(call->thread);
  PyObject *result = NULL;
  if (PyErr_CheckSignals() == 0) {
    result = PyObject_CallFunction(call->tick, "K", untold_nodes(call));
  }
  const bool going = result != NULL;
  Py_XDECREF(result);
  call->thread = PyEval_SaveThread();
  return going;
}

static bool is_board(const uint8_t *cells, Py_ssize_t length, int size) {
  bool valid = size >= 1 && size <= MAX_BOARD_SIZE && length == size * size;
  for (Py_ssize_t i = 0; i < length; i++) valid &= cells[i] < MAX_TARGET;
  return valid;
}

static PyObject *find_line(PyObject *module, PyObject *arguments) {
  (void)module;
  const char *name;
  const uint8_t *cells;
  Py_ssize_t length;
  PyObject *capsule;
  int size, moves;
  Call call = {.search.keep_going = keep_going};
  Search *search = &call.search;
  if (!PyArg_ParseTuple(arguments, "sOy#iiiO", &name, &capsule, &cells, &length, &size,
                        &search->target, &moves, &call.tick) ||
      !(search->table = PyCapsule_GetPointer(capsule, TABLE_NAME))) {
    return NULL;
  }
  int build = 0;
  while (build < build_count && strcmp(builds[build].name, name) != 0) build++;
  if (build == build_count || !is_board(cells, length, size) || moves < 0 ||
      moves > MAX_ENGINE_MOVES || search->target < 1 || search->target > MAX_TARGET) {
    PyErr_SetString(PyExc_ValueError, "engine, board, target or moves out of range");
    return NULL;
  }
  void *scratch = malloc((size_t)(moves + 2) * sizeof(Level));
  if (!scratch) return PyErr_NoMemory();
  search->sweep = builds[build].sweep;
  search->levels = align_up(scratch, _Alignof(Level));

  call.thread = PyEval_SaveThread();
  const Outcome outcome = builds[build].find_line(search, cells, size, moves);
  PyEval_RestoreThread(call.thread);
  free(scratch);
  if (outcome == STOPPED) return NULL;

  char line[MAX_ENGINE_MOVES];
  for (int i = 0; i < search->line_length; i++) {
    line[i] = search->reversed_line[search->line_length - 1 - i];
  }
  return Py_BuildValue("z#K", outcome == FOUND ? line : NULL, (Py_ssize_t)search->line_length,
                       untold_nodes(&call));
}

static PyMethodDef methods[] = {
    {"builds", list_builds, METH_NOARGS, "The builds that this CPU runs, fastest first."},
    {"new_table", new_table, METH_O, "An empty table of at most so many bytes."},
    {"find_line", find_line, METH_VARARGS, "A line that makes the target or None, and nodes."},
    {NULL, NULL, 0, NULL},
};

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, .m_name = "_native", .m_size = -1, .m_methods = methods,
};

PyMODINIT_FUNC PyInit__native(void) {
  if (build_count == 0) {
#if defined(__x86_64__)
    detect_x86_builds();
#endif
    add_build("portable", find_line_portable, portable_sweep());
    fill_hash_keys();
  }
  PyObject *module = PyModule_Create(&definition);
#if defined(Py_GIL_DISABLED)
  if (module) PyUnstable_Module_SetGIL(module, Py_MOD_GIL_NOT_USED);
#endif
  return module;
}
