#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

#include "cli/files.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using namespace std::chrono_literals;

std::string_view environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

void stream_out(std::string_view text) { write_all(STDOUT_FILENO, text, "stdout"); }

void print(std::string_view text) try { stream_out(text); } catch (const ReaderLeft&) {
  return;
}

void tell(std::string_view line) { std::fputs((printable(line) + "\n").c_str(), stderr); }

bool output_is_terminal() { return isatty(STDOUT_FILENO) == 1; }

std::size_t output_columns() {
  winsize window{};
  const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0;
  return known ? std::clamp<std::size_t>(window.ws_col, 60, text_columns) : text_columns;
}

Colour output_colour() {
  const bool wanted = environment("NO_COLOR").empty() && environment("TERM") != "dumb";
  return wanted && output_is_terminal() ? Colour::on : Colour::off;
}

ProgressBar::ProgressBar(const Language& say, std::int64_t epochs)
    : say_(say),
      epochs_(epochs),
      wanted_(isatty(STDERR_FILENO) == 1),
      due_(std::chrono::steady_clock::now() + 300ms) {}

void ProgressBar::show(std::int64_t epoch) {
  if (!wanted_ || std::chrono::steady_clock::now() < due_) return;
  due_ = std::chrono::steady_clock::now() + 100ms;
  constexpr std::int64_t length = 30;
  std::string bar = "\r";
  for (std::int64_t i = 0; i < length; ++i) bar += i < length * epoch / epochs_ ? "█" : "░";
  std::fputs((bar + " " + say_("epoch.progress", epoch, epochs_)).c_str(), stderr);
  visible_ = true;
}

void ProgressBar::erase() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace perceptrace
