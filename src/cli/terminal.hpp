// Standard output and standard error.
#pragma once

#include <chrono>
#include <string_view>

#include "format/text_layout.hpp"
#include "message/language.hpp"

namespace perceptrace {

/// Writes part of a long result. Throws ReaderLeft once nobody reads it.
void stream_out(std::string_view text);
/// Writes a short result. The command goes on to its exit status even if nobody reads it.
void print(std::string_view text);
/// Writes one message to standard error.
void tell(std::string_view line);

bool output_is_terminal();
/// The width to lay text out in: less than usual in a narrow terminal.
std::size_t output_columns();
/// On only for a terminal, and not under NO_COLOR.
Colour output_colour();

/// A bar on standard error, if that is a terminal and the run takes long enough to need one.
class ProgressBar {
 public:
  ProgressBar(const Language& say, std::int64_t epochs);
  ~ProgressBar() { erase(); }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;

  void show(std::int64_t epoch);
  void erase();

 private:
  const Language& say_;
  std::int64_t epochs_;
  bool wanted_;
  bool visible_ = false;
  std::chrono::steady_clock::time_point due_;
};

}  // namespace perceptrace
