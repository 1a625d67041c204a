// The conformance suite for interners. Only a thin wrapper is compiled for each design.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "strdict/impl/intern/concept.h"

namespace strdict::conformance {

// An interner and a list of the keys that are held from it.
class AnyInterner {
 public:
  virtual ~AnyInterner() = default;
  virtual bool canonical() const = 0;
  virtual bool reclaims() const = 0;
  virtual std::size_t size() const = 0;

  virtual void intern(std::string_view text) = 0;
  virtual void intern_batch(std::span<const std::string_view> texts) = 0;
  virtual void copy(std::size_t key) = 0;
  // The last key takes its place.
  virtual void drop(std::size_t key) = 0;

  virtual void append_text(std::size_t key, std::string& out) const = 0;
  virtual bool equal(std::size_t left, std::size_t right) const = 0;
  virtual std::uint64_t hash(std::size_t key) const = 0;
};

template <Interner I>
class InternerOf final : public AnyInterner {
 public:
  static std::unique_ptr<AnyInterner> make() { return std::make_unique<InternerOf>(); }

  bool canonical() const override { return I::kCanonical; }
  bool reclaims() const override { return I::kReclaims; }
  std::size_t size() const override { return interner_.size(); }

  void intern(std::string_view text) override { keys_.push_back(interner_.intern(text)); }
  void intern_batch(std::span<const std::string_view> texts) override {
    if constexpr (InternsBatches<I>) {
      interner_.intern_batch(texts, keys_);
    } else {
      for (const std::string_view text : texts) intern(text);
    }
  }
  void copy(std::size_t key) override { keys_.push_back(typename I::Key(keys_.at(key))); }
  void drop(std::size_t key) override {
    keys_.at(key) = typename I::Key(keys_.back());
    keys_.pop_back();
  }

  void append_text(std::size_t key, std::string& out) const override {
    interner_.append_text(keys_.at(key), out);
  }
  bool equal(std::size_t left, std::size_t right) const override {
    return keys_.at(left) == keys_.at(right);
  }
  std::uint64_t hash(std::size_t key) const override { return keys_.at(key).hash(); }

 private:
  I interner_;
  std::vector<typename I::Key> keys_;
};

using InternerMaker = std::unique_ptr<AnyInterner> (*)();

std::optional<std::string> check_interner(InternerMaker make, std::uint64_t seed);

template <Interner I>
std::optional<std::string> check_interner(std::uint64_t seed) {
  return check_interner(InternerOf<I>::make, seed);
}

}  // namespace strdict::conformance
