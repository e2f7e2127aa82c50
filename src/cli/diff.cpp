// perceptrace diff EXPECTED ACTUAL
#include "cli/commands.hpp"
#include "cli/files.hpp"
#include "cli/terminal.hpp"
#include "trace/compare.hpp"

namespace perceptrace {

Status diff_command(const Options& options) {
  std::optional<Decimal> tolerance;
  if (options.tolerance) {
    const Literal literal = read_literal(*options.tolerance);
    if (!literal || literal.value < 0) {
      throw Error("--tolerance",
                  message("field.wanted", message("field.not_negative"), *options.tolerance));
    }
    tolerance = literal.value;
  }
  Files files;
  TraceReader expected(files.open(options.expected), options.expected);
  TraceReader actual(files.open(options.actual), options.actual);
  const std::optional<Difference> difference = compare_traces(expected, actual, tolerance);
  if (options.format == "json") {
    print(compact(difference_json(difference)) + "\n");
  } else {
    print(difference ? describe(*difference, options.say) : options.say("diff.same") + "\n");
  }
  return difference ? Status::different : Status::done;
}

}  // namespace perceptrace
