// The two sources that `build_blocked` reads: valid UTF-8, and other blocked strings.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "strdict/impl/base/point_array.h"
#include "strdict/impl/base/utf8_seek.h"
#include "strdict/impl/base/utf8_survey.h"
#include "strdict/impl/base/utf8_widen.h"
#include "strdict/impl/string/blocked_block.h"

namespace strdict {

class Utf8Source {
 public:
  explicit Utf8Source(std::string_view valid) : rest_(valid) {}

  char32_t joined_bits(std::size_t count) {
    const std::string_view text = take(count);
    return text.size() == count ? 0 : kWidest[utf8::fixed_width_shift(text)];
  }

  void copy_to(std::size_t count, std::uint8_t* out, unsigned shift) {
    const std::string_view text = take(count);
    if (text.size() == count) return PointArray{text.data(), count, 0}.copy_to(out, shift);
    std::array<std::uint32_t, BlockedBlock::kPoints + utf8::kWidenSlack> points;
    PointArray{points.data(), utf8::widen(text, points.data()), 2}.copy_to(out, shift);
  }

 private:
  static constexpr std::array<char32_t, 3> kWidest = {0xFF, 0xFFFF, 0x10FFFF};

  // `utf8::skip_points` would need a margin before the caller's buffer.
  std::string_view take(std::size_t points) {
    const auto starts_at = [this](std::size_t offset) {
      const std::uint8_t* bytes = utf8::bytes_of(rest_);
      std::uint64_t continuations = 0;
      for (std::size_t lane = 0; lane < simd::kChunk; lane += simd::kLanes) {
        const std::size_t at = std::min(offset + lane, rest_.size());
        continuations |= simd::signed_below(simd::load_first(bytes + at, rest_.size() - at), 0xC0)
                         << lane;
      }
      return ~continuations;
    };
    // A predicted branch lets the next block start before this one's end is known.
    const bool ascii = utf8::is_ascii(rest_.substr(0, points));
    const std::size_t size = ascii ? points : utf8::skip_by_chunks(0, points, starts_at);
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
};

// Reads `first` from a position on, and then `second`.
class BlockSource {
 public:
  BlockSource(const BlockedBlock& first, std::size_t position, const BlockedBlock& second)
      : current_(&first), position_(position), next_(&second) {}

  char32_t joined_bits(std::size_t count) {
    char32_t joined = 0;
    take(count, [&joined](const PointArray& run) { joined |= run.joined_bits(); });
    return joined;
  }

  void copy_to(std::size_t count, std::uint8_t* out, unsigned shift) {
    take(count, [&out, shift](const PointArray& run) {
      run.copy_to(out, shift);
      out += run.count << shift;
    });
  }

 private:
  template <class Use>
  void take(std::size_t count, Use use) {
    while (count > 0) {
      if (position_ == current_->length) {
        current_ = next_;
        position_ = 0;
      }
      PointArray run = current_->run_from(position_);
      run.count = std::min(run.count, count);
      use(run);
      position_ += run.count;
      count -= run.count;
    }
  }

  const BlockedBlock* current_;
  std::size_t position_;
  const BlockedBlock* next_;
};

}  // namespace strdict
