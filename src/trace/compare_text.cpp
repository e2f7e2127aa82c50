#include "trace/compare_text.hpp"

#include <utility>

#include "message/text.hpp"

namespace perceptrace {
namespace {

class LineReader {
 public:
  explicit LineReader(ByteSource source) : source_(std::move(source)) {}

  /// Valid until the next call. A line longer than any that we write comes in pieces.
  std::optional<std::string_view> next() {
    std::size_t end = buffer_.find('\n', at_);
    if (end == std::string::npos) {
      refill();
      end = std::min(buffer_.find('\n'), buffer_.size());
    }
    if (buffer_.empty()) return std::nullopt;
    std::string_view line = std::string_view(buffer_).substr(at_, end - at_);
    at_ = std::min(end + 1, buffer_.size());
    if (line.ends_with('\r')) line.remove_suffix(1);
    if (std::exchange(first_, false) && line.starts_with("\uFEFF")) line.remove_prefix(3);
    return line;
  }

 private:
  void refill() {
    constexpr std::size_t chunk = 1U << 16U;
    buffer_.erase(0, std::exchange(at_, 0));
    const std::size_t size = buffer_.size();
    buffer_.resize(size + chunk);
    buffer_.resize(size + source_({buffer_.data() + size, chunk}));
  }

  ByteSource source_;
  std::string buffer_;
  std::size_t at_ = 0;
  bool first_ = true;
};

}  // namespace

std::optional<TextDifference> compare_text(ByteSource expected, ByteSource actual) {
  LineReader wanted_lines(std::move(expected));
  LineReader found_lines(std::move(actual));
  std::optional<TextDifference> first;
  std::string under;
  for (std::size_t line = 1;; ++line) {
    const auto wanted = wanted_lines.next();
    const auto found = found_lines.next();
    if (!wanted && !found) return first;
    if (wanted == found) {
      if (!first && !found->empty() && found->find_first_of(" -=") != 0) under = *found;
    } else if (first) {
      ++first->following;
    } else {
      first = TextDifference{line, under, std::optional<std::string>(wanted),
                             std::optional<std::string>(found)};
    }
  }
}

std::string describe(const TextDifference& difference, const Language& say) {
  const auto safe = [&](const std::optional<std::string>& line) {
    return line ? printable(shortened(*line, 200)) : say("diff.absent");
  };
  std::string text = say("diff.first_line", difference.line) + "\n";
  if (!difference.under.empty()) text += "  " + say("diff.under", safe(difference.under)) + "\n";
  text += "  " + say("diff.expected", safe(difference.expected)) + "\n";
  text += "  " + say("diff.actual", safe(difference.actual)) + "\n";
  return text +
         (difference.following > 0 ? say("diff.following_lines", difference.following)
                                   : say("diff.only")) +
         "\n";
}

}  // namespace perceptrace
