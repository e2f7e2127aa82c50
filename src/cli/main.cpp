// The program's entry: runs a command, and turns any failure into one message and exit status 2.
#include "cli/command_line.hpp"
#include "cli/files.hpp"
#include "cli/signals.hpp"
#include "cli/terminal.hpp"

int main(int argc, char** argv) {
  using namespace perceptrace;
  handle_signals();
  Options options;
  Message problem;
  try {
    return static_cast<int>(dispatch({argv + 1, argv + argc}, options));
  } catch (const ReaderLeft&) {
    return static_cast<int>(Status::done);
  } catch (const fs::filesystem_error& error) {
    problem = message("error.at", error.path1().string(), error.code().message());
  } catch (const std::exception& error) {
    problem = problem_of(error);
  }
  tell("perceptrace: " + options.say(problem));
  return static_cast<int>(Status::failed);
}
