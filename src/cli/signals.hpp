// What must be put right if a signal ends the program.
#pragma once

#include <csignal>
#include <string>

namespace perceptrace {

/// Makes a closed pipe or a full file an ordinary failed write, and tidies up on Ctrl-C.
void handle_signals();

/// Keeps the signals that end the program waiting while it lives.
class HeldSignals {
 public:
  HeldSignals();
  ~HeldSignals();
  HeldSignals(const HeldSignals&) = delete;
  HeldSignals& operator=(const HeldSignals&) = delete;

 private:
  sigset_t before_{};
};

/// For a draft, or an empty folder. Call it while signals are held.
void remove_on_signal(const std::string& path);
/// `restore` may use only what is safe in a signal handler. Null takes it back.
void call_on_signal(void (*restore)());

}  // namespace perceptrace
