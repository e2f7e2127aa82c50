// Standard input for the stepper: single keys from a terminal, or lines from a pipe.
#pragma once

#include <optional>
#include <string>

namespace perceptrace {

class Keyboard {
 public:
  Keyboard();

  /// The next key, in lower case. An arrow, the space bar and Enter come as 'n' or 'b', and the end
  /// of the input as 'q'.
  char key();
  /// A typed line, or nothing at the end of the input.
  std::optional<std::string> line();
  bool is_terminal() const { return is_terminal_; }

 private:
  bool is_terminal_;
  std::string unread_;          // of a piped line
  bool answer_is_due_ = false;  // whether that line has already served as a key
};

}  // namespace perceptrace
