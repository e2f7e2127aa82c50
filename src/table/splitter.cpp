#include "table/splitter.hpp"

#include <future>

namespace perceptrace {
namespace {

class Splitter {
 public:
  Splitter(std::string_view text, Sheet& sheet)
      : text_(text), separator_(sheet.separator), sheet_(sheet) {}

  bool split() {
    while (at_ < text_.size()) {
      if (text_[at_] != '\n' && !split_row()) return false;
      sheet_.end_row();
      ++at_;
    }
    return true;
  }

 private:
  bool ends_cell(std::size_t at) const {
    return at == text_.size() || text_[at] == separator_ || text_[at] == '\n';
  }
  std::size_t past_spaces(std::size_t at) const {
    while (!ends_cell(at) && (text_[at] == ' ' || text_[at] == '\t')) ++at;
    return at;
  }

  bool split_row() {
    for (;; ++at_) {
      at_ = past_spaces(at_);
      if (ends_cell(at_) || text_[at_] != '"') {
        take_plain_cell();
      } else if (!take_quoted_cell()) {
        return false;
      }
      if (at_ == text_.size() || text_[at_] == '\n') return true;
    }
  }

  void take_plain_cell() {
    std::size_t end = at_;
    while (!ends_cell(end)) ++end;
    sheet_.add_cell(text_.substr(at_, end - at_));
    at_ = end;
  }

  bool take_quoted_cell() {
    quoted_.clear();
    for (std::size_t from = at_ + 1;;) {
      const std::size_t quote = text_.find('"', from);
      if (quote == std::string::npos) return false;
      quoted_ += text_.substr(from, quote - from);
      at_ = past_spaces(quote + 1);
      if (ends_cell(at_)) break;
      quoted_ += '"';
      const bool is_doubled = text_[quote + 1] == '"';
      from = quote + (is_doubled ? 2 : 1);
    }
    sheet_.add_cell(quoted_);
    return true;
  }

  std::string_view text_;
  char separator_;
  Sheet& sheet_;
  std::size_t at_ = 0;
  std::string quoted_;
};

}  // namespace

bool split_cells(std::string_view text, Sheet& sheet) {
  // With no quotes about, any line end is the end of a row, so a large file can be cut in two.
  constexpr std::size_t worth_a_thread = 1'000'000;
  const std::size_t middle =
      text.size() < worth_a_thread ? std::string::npos : text.find('\n', text.size() / 2);
  if (middle == std::string::npos || text.find('"') != std::string::npos)
    return Splitter(text, sheet).split();
  auto later = std::async(std::launch::async | std::launch::deferred, [&] {
    Sheet half;
    half.separator = sheet.separator;
    Splitter(text.substr(middle + 1), half).split();
    return half;
  });
  Splitter(text.substr(0, middle + 1), sheet).split();
  sheet.append(later.get());
  return true;
}

}  // namespace perceptrace
