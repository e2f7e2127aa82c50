// perceptrace predict TRACE TABLE
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "tell/prediction_report.hpp"

namespace perceptrace {

Status predict_command(const Options& options) {
  Files files;
  TraceReader trace(files.open(options.trace), options.trace);
  const Trained trained = read_trained(trace, options.changes["model"]);
  DataTable table = DataTable::of(open_sheet(options.table, encoding_of(options), files),
                                  options.table, header_line_of(options));
  const Predictions found = predict(trained, table, options.changes["skip-missing"].has_value());

  const Voice voice(trained.lesson, options.say);
  const PredictionReport report(voice, table, found);
  if (options.format == "json") {
    print(compact(report.json()) + "\n");
    for (const std::string& line : report.omissions()) tell(line);
  } else if (options.format == "csv") {
    print(report.csv());
    for (const std::string& line : report.summary()) tell(line);
  } else {
    Document document = {report.answers()};
    for (const std::string& line : report.summary()) document.emplace_back(Paragraph{line});
    print(as_text(document));
  }
  return Status::done;
}

}  // namespace perceptrace
