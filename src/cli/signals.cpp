#include "cli/signals.hpp"

#include <unistd.h>

#include <array>
#include <vector>

namespace perceptrace {
namespace {

constexpr std::array ending_signals = {SIGINT, SIGTERM, SIGHUP, SIGQUIT};

// A signal handler can reach nothing but globals. The list is never freed, so that a signal during
// exit still finds it.
std::vector<std::string>* const drafts = new std::vector<std::string>();
void (*volatile terminal_restorer)() = nullptr;

extern "C" void tidy_up_and_die(int number) {
  for (auto draft = drafts->rbegin(); draft != drafts->rend(); ++draft) {
    if (unlink(draft->c_str()) != 0) rmdir(draft->c_str());
  }
  if (terminal_restorer != nullptr) terminal_restorer();
  std::signal(number, SIG_DFL);
  std::raise(number);
}

}  // namespace

void handle_signals() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int number : ending_signals) {
    if (std::signal(number, tidy_up_and_die) == SIG_IGN)
      std::signal(number, SIG_IGN);  // as under nohup
  }
}

HeldSignals::HeldSignals() {
  sigset_t held;
  sigemptyset(&held);
  for (const int number : ending_signals) sigaddset(&held, number);
  sigprocmask(SIG_BLOCK, &held, &before_);
}

HeldSignals::~HeldSignals() { sigprocmask(SIG_SETMASK, &before_, nullptr); }

void remove_on_signal(const std::string& path) { drafts->push_back(path); }

void call_on_signal(void (*restore)()) { terminal_restorer = restore; }

}  // namespace perceptrace
