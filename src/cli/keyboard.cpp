#include "cli/keyboard.hpp"

#include <poll.h>
#include <termios.h>
#include <unistd.h>

#include <cctype>
#include <utility>

#include "cli/signals.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

termios usual_settings;  // global, so that a signal handler can reach it

void restore_terminal() { tcsetattr(STDIN_FILENO, TCSANOW, &usual_settings); }

/// Also the handler of SIGCONT, since the shell takes the terminal back at Ctrl-Z.
extern "C" void take_single_keys(int /*signal*/ = 0) {
  termios single_keys = usual_settings;
  single_keys.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  single_keys.c_cc[VMIN] = 1;
  single_keys.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &single_keys);
}

std::optional<char> read_byte() {
  char byte = 0;
  return read(STDIN_FILENO, &byte, 1) == 1 ? std::optional(byte) : std::nullopt;
}

/// The rest of an arrow key's sequence follows at once. A lone Esc has none.
std::optional<char> read_following_byte() {
  pollfd input{STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, 50) > 0 ? read_byte() : std::nullopt;
}

/// The terminal is changed only while this waits, so no way out can leave it changed.
char read_key() {
  std::signal(SIGCONT, take_single_keys);
  take_single_keys();
  char key = read_byte().value_or('q');
  if (key == '\x1b') {
    const char arrow = read_following_byte() ? read_following_byte().value_or(0) : 'q';
    key = arrow == 'C' || arrow == 'B'   ? 'n'
          : arrow == 'D' || arrow == 'A' ? 'b'
          : arrow == 'q'                 ? 'q'
                                         : '?';
  }
  std::signal(SIGCONT, SIG_DFL);
  restore_terminal();
  return key == '\x04' ? 'q' : key;
}

}  // namespace

Keyboard::Keyboard() : is_terminal_(tcgetattr(STDIN_FILENO, &usual_settings) == 0) {
  if (is_terminal_) call_on_signal(restore_terminal);
}

char Keyboard::key() {
  char key = 0;
  if (is_terminal_) {
    key = read_key();
  } else {
    if (unread_.empty()) unread_ = line().value_or("q");
    // An empty line, or the answer to the next question, moves on.
    if (unread_.empty() || std::isalpha(static_cast<unsigned char>(unread_[0])) == 0) {
      if (std::exchange(answer_is_due_, true)) unread_.clear();
      return 'n';
    }
    key = unread_[0];
    unread_ = trimmed(std::string_view(unread_).substr(1));
  }
  return key == ' ' || key == '\n' || key == '\r'
             ? 'n'
             : static_cast<char>(std::tolower(static_cast<unsigned char>(key)));
}

std::optional<std::string> Keyboard::line() {
  answer_is_due_ = false;
  if (!unread_.empty()) return std::exchange(unread_, "");
  constexpr std::size_t longest = 100'000;
  std::string text;
  for (std::optional<char> byte; text.size() < longest && (byte = read_byte()) != '\n';) {
    if (!byte && text.empty()) return std::nullopt;
    if (!byte) break;
    text += *byte;
  }
  return std::string(trimmed(text));
}

}  // namespace perceptrace
