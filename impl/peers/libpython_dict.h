// The real dict, through the C API. Its keys are str or int objects, and each value is an int
// object, made by `set` and read by `get`: a Python dict can hold nothing else.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <utility>

#include "strdict/impl/base/plain_keys.h"
#include "strdict/impl/dict/concept.h"
#include "strdict/impl/peers/libpython.h"

namespace strdict {

template <class Plain>
  requires std::same_as<Plain, IntKey> || std::same_as<Plain, TextKey>
class PythonDict : public PythonRuntime {
 public:
  static constexpr bool kKeepsOrder = true;
  static constexpr bool kConstantErase = true;

  class Key : public PythonObject {
   public:
    // A str's hash is warm from the start, as a TextKey's is.
    explicit Key(const Plain& key) : PythonObject(to_python(key)) { hash(); }

    std::int64_t value() const
      requires std::same_as<Plain, IntKey>
    {
      return PyLong_AsLongLong(get());
    }
    std::string_view text() const
      requires std::same_as<Plain, TextKey>
    {
      Py_ssize_t size = 0;
      const char* bytes = PyUnicode_AsUTF8AndSize(get(), &size);
      require_python(bytes != nullptr);
      return {bytes, static_cast<std::size_t>(size)};
    }
    bool operator==(const Key& other) const { return PythonObject::operator==(other); }

   private:
    friend PythonDict;
    explicit Key(PyObject* borrowed) : PythonObject(Py_NewRef(borrowed)) {}
  };

  PythonDict() : dict_(new_dict()) {}
  PythonDict(const PythonDict& other) : dict_(PyDict_Copy(other.dict_.get())) {}
  // A moved-from dict may only be assigned to or destroyed.
  PythonDict(PythonDict&&) noexcept = default;
  PythonDict& operator=(PythonDict other) noexcept {
    std::swap(dict_, other.dict_);
    return *this;
  }
  ~PythonDict() = default;

  std::size_t size() const { return static_cast<std::size_t>(PyDict_GET_SIZE(dict_.get())); }

  std::optional<Value> get(const Key& key) const {
    PyObject* value = PyDict_GetItemWithError(dict_.get(), key.get());
    return value == nullptr ? std::nullopt : std::optional(unboxed(value));
  }

  bool set(const Key& key, Value value) {
    const std::size_t before = size();
    const PythonObject boxed(PyLong_FromUnsignedLongLong(value));
    require_python(PyDict_SetItem(dict_.get(), key.get(), boxed.get()) == 0);
    return size() != before;
  }

  bool erase(const Key& key) {
#if PY_VERSION_HEX >= 0x030D0000
    return PyDict_Pop(dict_.get(), key.get(), nullptr) == 1;
#else
    if (PyDict_DelItem(dict_.get(), key.get()) == 0) return true;
    PyErr_Clear();
    return false;
#endif
  }

  Key oldest() const {
    Py_ssize_t position = 0;
    PyObject* key = nullptr;
    PyDict_Next(dict_.get(), &position, &key, nullptr);
    return Key(key);
  }

  // The public API has no way to presize a dict.
  void reserve(std::size_t /*count*/) {}
  void clear() { PyDict_Clear(dict_.get()); }

  template <class Visit>
  void for_each(Visit&& visit) const {
    PyObject* key = nullptr;
    PyObject* value = nullptr;
    for (Py_ssize_t position = 0; PyDict_Next(dict_.get(), &position, &key, &value) != 0;) {
      visit(Key(key), unboxed(value));
    }
  }

 private:
  static PyObject* new_dict() {
    start();
    return PyDict_New();
  }
  static PyObject* to_python(const IntKey& key) {
    start();
    return PyLong_FromLongLong(key.value());
  }
  static PyObject* to_python(const TextKey& key) {
    start();
    const std::string_view text = key.text();
    return PyUnicode_DecodeUTF8(text.data(), static_cast<Py_ssize_t>(text.size()), nullptr);
  }
  static Value unboxed(PyObject* value) { return PyLong_AsUnsignedLongLongMask(value); }

  PythonObject dict_;
};

}  // namespace strdict
