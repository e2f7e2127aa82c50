#include "classroom/submission.hpp"

#include <map>

#include "classroom/header.hpp"

namespace perceptrace {
namespace {

using Answers = std::vector<std::optional<Decimal>>;

/// A student may write 0.7 on one line and 0,7 on the next. Neither is in doubt.
std::optional<Decimal> answer_in(const DataTable& table, std::size_t row, std::size_t column,
                                 const Cell& cell) {
  if (!cell.is_value()) return std::nullopt;
  const bool has_point = cell.kind == CellKind::point;
  if (has_point || cell.kind == CellKind::comma || cell.kind == CellKind::truth) {
    if (const Literal literal = read_cell(cell, has_point ? '.' : ',')) return literal.value;
  }
  return table.number(row, column, cell);
}

struct WrittenStep {
  std::optional<Decimal> epoch;
  std::optional<Decimal> row;
  Answers answers;
};

/// By epoch and row where those name steps without doubt, counted from 1 or from 0. Else in order.
Submission lined_up(std::vector<WrittenStep> entries, const Exercise& exercise) {
  const auto is_start = [](const WrittenStep& entry) {
    return !entry.answers[z_cell] && !entry.answers[y_cell] &&
           entry.epoch.value_or(0) * entry.row.value_or(0) == 0;
  };
  if (entries.size() > 1 && is_start(entries[0]) && !is_start(entries[1]))
    entries.erase(entries.begin());

  const auto any = [&](const auto& test) {
    return std::any_of(entries.begin(), entries.end(), test);
  };
  const int epoch_shift =
      any([](const WrittenStep& entry) { return entry.epoch == Decimal(0); }) ? 1 : 0;
  const int row_shift =
      any([](const WrittenStep& entry) { return entry.row == Decimal(0); }) ? 1 : 0;
  const std::vector<Visit>& visits = exercise.drill.visits;
  std::map<std::pair<Decimal, Decimal>, std::size_t> step_at;
  for (std::size_t step = 0; step < visits.size(); ++step)
    step_at[{visits[step].epoch, visits[step].row + 1}] = step;

  Submission by_label{{visits.size(), Answers(exercise.cells())}};
  Submission in_order = by_label;
  bool labels_hold = true;
  std::size_t highest = 0;
  bool rising = true;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const WrittenStep& entry = entries[i];
    if (i < visits.size()) in_order.steps[i] = entry.answers;
    labels_hold &= entry.epoch && entry.row;
    if (!labels_hold || *entry.epoch + epoch_shift > visits.back().epoch) continue;
    const auto step = step_at.extract({*entry.epoch + epoch_shift, *entry.row + row_shift});
    labels_hold &= !step.empty();
    if (!labels_hold) continue;
    by_label.steps[step.mapped()] = entry.answers;
    rising &= step.mapped() >= std::exchange(highest, step.mapped());
  }
  // Under a shuffle, rows that just count 1, 2, 3 are numbered by their turn.
  return labels_hold && (rising || exercise.lesson.order == Order::given) ? by_label : in_order;
}

bool lists_sums(const Submission& submission, const Exercise& exercise) {
  for (std::size_t step = 0; step < exercise.steps.size(); ++step) {
    const Decimal sum = exercise.sum(step);
    const Decimal& z = exercise.key[step][z_cell];
    const std::optional<Decimal>& written = submission.steps[step][z_cell];
    if (written && sum != z) return abs(*written - sum) < abs(*written - z);
  }
  return false;
}

void read_step(const Field& event, Answers& answers) {
  const auto number = [&](const char* key) {
    return event.json().find(key) != nullptr ? std::optional(event.member(key).number())
                                             : std::nullopt;
  };
  answers[z_cell] = number("z");
  answers[y_cell] = number("y");
  answers[error_cell] = number("error");
}

/// An event's `weights` and `bias`, then its `updates`.
void read_weights(const Field& event, Answers& answers) {
  const std::size_t inputs = answers.size() - first_weight_cell - 1;
  if (event.json().find("weights") != nullptr) {
    const std::vector<Field> weights = event.member("weights").items(inputs, inputs);
    for (std::size_t i = 0; i < inputs; ++i) answers[first_weight_cell + i] = weights[i].number();
  }
  if (event.json().find("bias") != nullptr) answers.back() = event.member("bias").number();
  if (event.json().find("updates") == nullptr) return;
  Words parameters;
  for (std::size_t i = 1; i <= inputs; ++i) parameters.push_back("w" + std::to_string(i));
  parameters.emplace_back("b");
  for (const Field& update : event.member("updates").items()) {
    answers[first_weight_cell + update.member("param").one_of(parameters)] =
        update.member("new").number();
  }
}

}  // namespace

Submission read_submission(Sheet sheet, const std::string& file, const Exercise& exercise) {
  Layout layout = layout_of_steps(sheet, file, exercise);
  const DataTable table(std::move(sheet), file, std::move(layout), Ragged::allow);
  const Header header(table, exercise);
  const auto epoch_column = header.find({"epoch", "轮", "轮次", "pass"});
  const auto row_column = header.find({"row", "样本", "sample", "example", "pattern"});
  const bool has_threshold = header.has_threshold();

  std::vector<WrittenStep> entries;
  Row cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.read(row, cells);
    const auto value = [&](const std::optional<std::size_t>& column) {
      return column ? answer_in(table, row, *column, cells[*column]) : std::nullopt;
    };
    if (count_values(cells) == 0) continue;
    WrittenStep entry{value(epoch_column), value(row_column), {}};
    if (!entry.epoch && !entries.empty()) entry.epoch = entries.back().epoch;  // a merged cell
    for (std::size_t cell = 0; cell < exercise.cells(); ++cell)
      entry.answers.push_back(value(header.column(cell)));
    if (has_threshold && entry.answers.back()) entry.answers.back() = -*entry.answers.back();
    entries.push_back(std::move(entry));
  }
  Submission submission = lined_up(std::move(entries), exercise);
  for (std::size_t cell = 0; cell < exercise.cells(); ++cell) {
    if (!header.column(cell)) submission.absent_columns.push_back(cell);
  }
  const std::string z_name = header.name(z_cell);
  const bool may_be_sum = z_name.ends_with("sum") || z_name == "加权和" ||
                          (z_name != "z" && exercise.wording() == Wording::threshold);
  submission.lists_sums = may_be_sum && lists_sums(submission, exercise);
  return submission;
}

Submission read_submission(TraceReader& trace, const Exercise& exercise) {
  std::map<std::string, std::vector<WrittenStep>> by_model;
  std::string last_to_learn;
  while (std::optional<Json> json = trace.next()) {
    const Field event(*json, trace.origin());
    const std::string model = json->find("model") != nullptr ? event.member("model").text() : "";
    const bool has_updates = json->find("updates") != nullptr;
    if (json->find("layers") != nullptr || by_model.size() > 100 ||
        by_model[model].size() > exercise.steps.size())
      continue;
    std::vector<WrittenStep>& entries = by_model[model];
    if (json->find("event")->text == "step") {
      entries.push_back({event.member("epoch").number(), event.member("row").number(),
                         Answers(exercise.cells())});
      read_step(event, entries.back().answers);
      read_weights(event, entries.back().answers);
      if (has_updates) last_to_learn = model;
    } else if (has_updates && !entries.empty() &&
               entries.back().epoch == event.member("epoch").number()) {
      read_weights(event, entries.back().answers);
    }
  }
  const std::string& name = exercise.lesson.models[exercise.model].name;
  std::vector<WrittenStep>& entries = by_model[by_model.contains(name) ? name : last_to_learn];
  if (entries.empty()) throw Error(trace.origin().file, message("grade.no_steps"));
  return lined_up(std::move(entries), exercise);
}

}  // namespace perceptrace
