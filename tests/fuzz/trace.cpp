#include "harness.hpp"
#include "tell/prediction_report.hpp"
#include "trace/compare.hpp"

void perceptrace::try_input(const std::string& bytes) {
  TraceReader expected(bytes_of(bytes), "expected");
  TraceReader actual(bytes_of(R"({"format":1,"events":[{"event":"step","z":1,"weights":[1,2]}]})"),
                     "actual");
  if (const auto difference = compare_traces(expected, actual)) describe(*difference, english());

  TraceReader again(bytes_of(bytes), "trace");
  const Trained trained = read_trained(again, {});
  DataTable table = DataTable::of(decode_sheet("1,2,1\n3,4,0\n", "utf-8", "table"), "table");
  const Voice voice(trained.lesson, english());
  const Predictions found = predict(trained, table, false);
  const PredictionReport report(voice, table, found);
  report.answers();
  report.summary();
}
