#include "tell/left_out.hpp"

namespace perceptrace {

Words left_out(const LeftOut& left, const Language& say) {
  Words sentences;
  for (const auto& [key, columns] : {std::pair("story.left_numbers", &left.numbers),
                                     {"story.left_text", &left.text},
                                     {"story.left_index", &left.ids},
                                     {"story.left_empty", &left.empty}}) {
    if (!columns->empty()) sentences.push_back(say(key, printable(say.list(*columns, 40))));
  }
  if (!left.with_text.empty())
    sentences.push_back(say("story.use_text", printable(left.with_text)));
  for (const auto& [key, rows] : {std::pair("story.title_rows", left.title_rows),
                                  {"story.footer_rows", left.footer_rows},
                                  {"story.other_class_rows", left.other_class_rows},
                                  {"story.incomplete", left.incomplete_rows}}) {
    if (rows > 0) sentences.push_back(say(key, rows));
  }
  return sentences;
}

Words table_remarks(const Lesson& lesson, const Language& say) {
  Words sentences;
  if (const auto& table = lesson.data.table) {
    sentences = left_out(table->left_out, say);
    if (const Words& columns = table->giveaways; !columns.empty())
      sentences.push_back(say("story.giveaway", printable(say.list(columns)), columns.size()));
  }
  if (!lesson.test || !lesson.test->table) return sentences;
  const TableUse& test = *lesson.test->table;
  if (!test.unseen.empty())
    sentences.push_back(say("story.unseen", printable(say.list(test.unseen))));
  for (const std::string& sentence :
       lesson.test->origins.empty() ? left_out(test.left_out, say) : Words())
    sentences.push_back(say("story.of_test", sentence));
  return sentences;
}

std::string lines_of(const Voice& voice, const std::vector<std::size_t>& rows, std::size_t most) {
  const TableUse& table = voice.lesson.data.table.value();
  Words lines;
  for (const std::size_t row : rows) lines.push_back(shown(table.places[row].line));
  return voice.say(
      "story.lines", lines.size(),
      lines.size() == 2 ? voice.say("term.pair", lines[0], lines[1]) : voice.say.list(lines, most));
}

Document advice_on_scale(const Voice& voice) {
  const Dataset& data = voice.lesson.data;
  if (!data.table || data.scaling) return {};
  const std::vector<Decimal> spreads = fit_scaling(data.x, Scale::minmax, 0).spreads;
  const auto [least, most] = std::minmax_element(spreads.begin(), spreads.end());
  constexpr int drowning_ratio = 30;
  if (*most <= *least * drowning_ratio) return {};
  const auto name = [&](auto at) {
    return voice.inputs()[static_cast<std::size_t>(at - spreads.begin())];
  };
  return {Paragraph{voice.say("ending.unscaled", name(most), *most, name(least), *least)}};
}

}  // namespace perceptrace
