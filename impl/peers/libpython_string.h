// The real str and the real interning table, through the C API.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "strdict/impl/peers/libpython.h"
#include "strdict/impl/string/concept.h"

namespace strdict {

class PythonString : public PythonRuntime {
 public:
  static std::optional<PythonString> from_utf8(std::string_view text) {
    start();
    PyObject* decoded = PyUnicode_DecodeUTF8(text.data(), signed_size(text.size()), nullptr);
    if (decoded == nullptr && PyErr_ExceptionMatches(PyExc_UnicodeDecodeError) != 0) {
      PyErr_Clear();
      return std::nullopt;
    }
    return PythonString(decoded);
  }

  std::size_t length() const { return static_cast<std::size_t>(PyUnicode_GET_LENGTH(get())); }
  char32_t at(std::size_t position) const {
    return PyUnicode_READ_CHAR(get(), signed_size(position));
  }

  template <class Visit>
  void for_each(Visit&& visit) const {
    const auto over = [&](const auto* units) {
      for (const char32_t point : std::span(units, length())) visit(point);
    };
    switch (PyUnicode_KIND(get())) {
      case PyUnicode_1BYTE_KIND:
        return over(PyUnicode_1BYTE_DATA(get()));
      case PyUnicode_2BYTE_KIND:
        return over(PyUnicode_2BYTE_DATA(get()));
      default:
        return over(PyUnicode_4BYTE_DATA(get()));
    }
  }

  PythonString slice(std::size_t begin, std::size_t end) const {
    return PythonString(PyUnicode_Substring(get(), signed_size(begin), signed_size(end)));
  }
  PythonString concat(const PythonString& right) const {
    return PythonString(PyUnicode_Concat(get(), right.get()));
  }
  std::size_t find(const PythonString& needle, std::size_t from) const {
    const Py_ssize_t found =
        PyUnicode_Find(get(), needle.get(), signed_size(from), signed_size(length()), 1);
    require_python(found >= -1);
    return found == -1 ? kNotFound : static_cast<std::size_t>(found);
  }
  int compare(const PythonString& right) const { return PyUnicode_Compare(get(), right.get()); }

  // As str.encode does. PyUnicode_AsUTF8 would leave a copy in the string for the next call.
  void append_utf8(std::string& out) const {
    if (PyUnicode_IS_ASCII(get()) != 0) {
      out.append(static_cast<const char*>(PyUnicode_DATA(get())), length());
      return;
    }
    const PythonObject bytes(PyUnicode_AsUTF8String(get()));
    out.append(PyBytes_AS_STRING(bytes.get()),
               static_cast<std::size_t>(PyBytes_GET_SIZE(bytes.get())));
  }

  std::uint64_t hash() const { return object_.hash(); }
  bool is(const PythonString& other) const { return object_.is(other.object_); }
  bool operator==(const PythonString& other) const { return object_ == other.object_; }

  PyObject* get() const { return object_.get(); }
  PythonString interned() && {
    PyObject* text = object_.release();
    PyUnicode_InternInPlace(&text);
    return PythonString(text);
  }

 private:
  explicit PythonString(PyObject* owned) : object_(owned) {}
  static Py_ssize_t signed_size(std::size_t size) { return static_cast<Py_ssize_t>(size); }

  PythonObject object_;
};

// sys.intern. All interners share the interpreter's one table, which already holds its own names.
class PythonInterner : public PythonRuntime {
 public:
  static constexpr bool kCanonical = true;
  // 3.12 alone makes every interned string immortal.
  static constexpr bool kReclaims = PY_MINOR_VERSION != 12;

  class Key {
   public:
    static constexpr bool kComparesByHandle = true;

    Key(const Key&) = default;
    Key(Key&&) noexcept = default;
    Key& operator=(Key other) noexcept {
      std::swap(text_, other.text_);
      return *this;
    }
    ~Key() { held -= is_only_reference(); }

    std::uint64_t hash() const { return text_.hash(); }
    bool is(const Key& other) const { return text_.is(other.text_); }
    bool operator==(const Key& other) const { return is(other); }

   private:
    friend PythonInterner;
    explicit Key(PythonString text) : text_(std::move(text)) { held += is_only_reference(); }
    bool is_only_reference() const { return text_.get() != nullptr && Py_REFCNT(text_.get()) == 1; }

    PythonString text_;
  };

  PythonInterner() { start(); }

  Key intern(std::string_view utf8) {
    return Key(PythonString::from_utf8(utf8).value().interned());
  }
  void append_text(const Key& key, std::string& out) const { key.text_.append_utf8(out); }
  // The C API does not show the table, so this counts the strings that keys alone keep in it.
  std::size_t size() const { return held; }

 private:
  static inline std::size_t held = 0;
};

}  // namespace strdict
