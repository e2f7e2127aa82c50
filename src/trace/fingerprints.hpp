// The set of weights with which epochs began, at eight bytes each and no allocation of their own.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace perceptrace {

class Fingerprints {
 public:
  /// Returns whether it was new.
  bool insert(std::uint64_t fingerprint) {
    if (4 * count_ >= 3 * slots_.size()) grow();
    const std::uint64_t stored = fingerprint == 0 ? 1 : fingerprint;  // 0 marks an empty slot
    for (std::uint64_t at = stored;; ++at) {
      std::uint64_t& slot = slots_[at & (slots_.size() - 1)];
      if (slot == stored) return false;
      if (slot != 0) continue;
      slot = stored;
      ++count_;
      return true;
    }
  }

 private:
  void grow() {
    const auto old = std::exchange(slots_, std::vector<std::uint64_t>(2 * slots_.size()));
    count_ = 0;
    for (const std::uint64_t stored : old) {
      if (stored != 0) insert(stored);
    }
  }

  std::vector<std::uint64_t> slots_ = std::vector<std::uint64_t>(16);
  std::size_t count_ = 0;
};

}  // namespace perceptrace
