// Text on its way out. Writers append to it, and it is handed on in large pieces.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace perceptrace {

class Output {
 public:
  using Drain = std::function<void(std::string_view)>;
  explicit Output(Drain drain) : drain_(std::move(drain)) {}
  /// An output that collects everything in `all`.
  static Output into(std::string& all) {
    return Output([&all](std::string_view piece) { all += piece; });
  }

  std::string& text() { return text_; }
  /// Hands the text on if enough has gathered.
  void spill() {
    if (text_.size() >= 1U << 16U) flush();
  }
  void flush() {
    drain_(text_);
    text_.clear();
  }

 private:
  Drain drain_;
  std::string text_;
};

}  // namespace perceptrace
