// The embedded interpreter behind the anchors, and an owned reference to one of its objects.
//
// The interpreter starts at first use, isolated from the environment and without site packages.
// Its allocator is malloc, in timings too, so that the anchors run on the same heap as
// every other entry and the configuration that is counted is the one that is timed.
#pragma once

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <cstdint>
#include <stdexcept>
#include <utility>

namespace strdict {

// Every anchor has these two calls, for whoever counts its bytes.
struct PythonRuntime {
  // Call before counting, or the interpreter's own bytes are charged to the first object.
  static void start() { [[maybe_unused]] static const bool started = initialize(); }

  // Call before each reading: a full collection empties the free lists, which hide small dicts.
  static void settle() {
    start();
    PyGC_Collect();
  }

 private:
  static bool initialize() {
    PyPreConfig preconfig;
    PyPreConfig_InitIsolatedConfig(&preconfig);
    preconfig.allocator = PYMEM_ALLOCATOR_MALLOC;
    require(Py_PreInitialize(&preconfig));
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    config.write_bytecode = 0;
    // With a full path, the search for the standard library ignores other Pythons on PATH and
    // ends at the prefix that this libpython was built for.
    require(PyConfig_SetString(&config, &config.program_name, L"/strdict/embedded/python"));
    const PyStatus status = Py_InitializeFromConfig(&config);
    PyConfig_Clear(&config);
    require(status);
    return true;
  }

  static void require(const PyStatus& status) {
    if (PyStatus_Exception(status) != 0) throw std::runtime_error("libpython did not start");
  }
};

// For calls that fail only when memory runs out.
inline void require_python(bool succeeded) {
  if (succeeded) return;
  PyErr_Clear();
  throw std::runtime_error("a libpython call failed");
}

// Satisfies Key, with Python's own hash and equality. A moved-from object is null.
class PythonObject {
 public:
  // Takes over a new reference.
  explicit PythonObject(PyObject* object) : object_(object) { require_python(object != nullptr); }
  PythonObject(const PythonObject& other) noexcept : object_(other.object_) { Py_XINCREF(object_); }
  PythonObject(PythonObject&& other) noexcept : object_(std::exchange(other.object_, nullptr)) {}
  PythonObject& operator=(PythonObject other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~PythonObject() { Py_XDECREF(object_); }

  PyObject* get() const { return object_; }
  PyObject* release() { return std::exchange(object_, nullptr); }

  std::uint64_t hash() const { return static_cast<std::uint64_t>(PyObject_Hash(object_)); }
  bool is(const PythonObject& other) const { return object_ == other.object_; }
  bool operator==(const PythonObject& other) const {
    return PyObject_RichCompareBool(object_, other.object_, Py_EQ) == 1;
  }

 private:
  PyObject* object_;
};

}  // namespace strdict
