// Text is mostly written a few bytes at a time. A copy of a fixed size needs no call and no branch,
// so it is much quicker than appending to a string.
#pragma once

#include <array>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

namespace perceptrace {

/// A few characters that are written many times.
class Snippet {
 public:
  static constexpr std::size_t room = 32;

  Snippet() = default;
  explicit Snippet(std::string_view text) { assign(text); }
  void assign(std::string_view text) {
    size_ = text.size();
    if (is_short()) {
      text.copy(short_.data(), size_);
    } else {
      long_ = text;
    }
  }

  bool is_short() const { return size_ <= room; }
  std::size_t size() const { return size_; }
  const char* data() const { return is_short() ? short_.data() : long_.data(); }

 private:
  std::size_t size_ = 0;
  std::array<char, room> short_{};
  std::string long_;
};

/// Gathers small pieces. Nothing is sure to be in the text until flush() is called.
class Gatherer {
 public:
  explicit Gatherer(std::string& text) : text_(text) {}

  [[gnu::always_inline]] void put(std::string_view piece) {
    if (piece.size() > pending_.size() - used_) return flush(piece);
    std::memcpy(pending_.data() + used_, piece.data(), piece.size());
    used_ += piece.size();
  }
  [[gnu::always_inline]] void put(const Snippet& piece) {
    if (!piece.is_short()) return flush({piece.data(), piece.size()});
    char* const at = room_for(Snippet::room);
    std::memcpy(at, piece.data(), Snippet::room);
    end_at(at + piece.size());
  }
  /// Where up to that many characters may be written, before end_at() says where they ended.
  char* room_for(std::size_t size) {
    if (size > pending_.size() - used_) flush();
    return pending_.data() + used_;
  }
  void end_at(const char* end) { used_ = static_cast<std::size_t>(end - pending_.data()); }

  void flush(std::string_view more = "") {
    text_.append(pending_.data(), std::exchange(used_, 0));
    if (!more.empty()) text_ += more;
  }

 private:
  std::string& text_;
  std::array<char, 4096> pending_;
  std::size_t used_ = 0;
};

}  // namespace perceptrace
