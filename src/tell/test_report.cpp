#include "tell/test_report.hpp"

namespace perceptrace {

std::vector<Definitions::Line> test_lines(const Voice& voice, const Result& result) {
  const Language& say = voice.say;
  const Dataset& test = *voice.lesson.test;
  const Score& score = result.trial->held_out;
  if (!test.labelled) {
    return {{say("label.test"), say("ending.test_error", voice.rounded(result.trial->own_error),
                                    voice.rounded(score.error), test.rows())}};
  }
  const std::size_t right = test.rows() - score.wrong_rows.size();
  std::vector<Definitions::Line> lines = {
      {say("label.test"), say("ending.test", right, test.rows(), percent(right, test.rows()))}};
  Cells wrong;
  for (const std::size_t row : score.wrong_rows) wrong.push_back(shown(test.number_of(row)));
  if (!wrong.empty())
    lines.push_back({"✗", say("ending.wrong_test_rows", wrong.size(), say.list(wrong))});
  return lines;
}

Document confusion_matrix(const Voice& voice, const Result& result) {
  if (!result.trial || result.trial->held_out.confusion.empty() || result.stop == Stop::diverged)
    return {};
  const std::vector<std::vector<std::size_t>>& counts = result.trial->held_out.confusion;
  const bool all_answered =
      std::all_of(counts.begin(), counts.end(), [](const auto& row) { return row.back() == 0; });
  Table table{{voice.say("ending.true_by_answer")}};
  for (std::size_t own = 0; own < counts.size(); ++own) {
    table.head.push_back(voice.class_name(own));
    Cells& line = table.rows.emplace_back(Cells{voice.class_name(own)});
    for (const std::size_t count : counts[own]) line.push_back(shown(count));
    if (all_answered) line.pop_back();
  }
  if (!all_answered) table.head.push_back(voice.say("choice.undecided"));
  return {Paragraph{voice.say("ending.confusion", voice.model(result.model))}, table};
}

}  // namespace perceptrace
