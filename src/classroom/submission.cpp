#include "classroom/submission.hpp"

#include <map>

#include "lesson/table.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

using Answers = std::vector<std::optional<Decimal>>;

/// "New W_1" and "w1" are the same name.
std::string plain_name(std::string_view written) {
  std::string name = folded(written);
  for (const char* noise :
       {" ", "_", "-", ".", "(", ")", "[", "]", "'", "′", "new", "after", "updated", "新"})
    name = replaced(name, noise, "");
  for (const auto& [from, to] :
       {std::pair("₀", "0"), {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"weight", "w"}, {"权重", "w"}})
    name = replaced(name, from, to);
  return name;
}

bool is_threshold_name(const std::string& name) {
  return name == "theta" || name == "θ" || name == "threshold" || name == "阈值";
}

/// The usual names of a cell, the least doubtful first.
Words usual_names(std::size_t cell, const Exercise& exercise) {
  if (cell == z_cell)
    return {"z",      "net",        "netinput", "yin", "净输入", "sum", "wedsum",
            "加权和", "activation", "score",    "v",   "u",      "n",   "a"};
  if (cell == y_cell)
    return {"yhat",         "ŷ", "ypred",  "prediction", "predicted", "pred", "预测",
            "actualoutput", "y", "output", "out",        "输出",      "o",    "actual"};
  if (cell == error_cell) return {"error", "err", "误差", "e"};
  if (cell + 1 == exercise.cells())
    return {"bias", "偏置", "theta", "θ", "threshold", "阈值", "b", "w0"};
  const std::string input = plain_name(exercise.lesson.inputs[cell - first_weight_cell]);
  return {"w" + std::to_string(cell - first_weight_cell + 1), "w" + input, input + "w", input};
}

class Header {
 public:
  Header(const DataTable& table, const Exercise& exercise)
      : exercise_(exercise), columns_(exercise.cells()) {
    for (const std::string& name : table.layout().names) names_.push_back(plain_name(name));
    if (!table.layout().has_header) name_by_place();
    set_aside_given_columns();
    // Programs count weights from w0, and then the bias has a name of its own.
    const std::size_t inputs = exercise.lesson.inputs.size();
    const bool from_zero = find({"w0"}) && !find({"w" + std::to_string(inputs)});
    for (std::size_t cell = 0; cell < columns_.size(); ++cell) {
      const bool is_weight = cell >= first_weight_cell && cell + 1 < columns_.size();
      columns_[cell] =
          find(from_zero && is_weight ? Words{"w" + std::to_string(cell - first_weight_cell)}
                                      : usual_names(cell, exercise));
    }
    if (from_zero && columns_.back() == columns_[first_weight_cell]) columns_.back().reset();
    if (std::none_of(columns_.begin(), columns_.end(),
                     [](const auto& column) { return column.has_value(); })) {
      throw Error(table.file(), message("grade.no_columns", listed(exercise.column_names())));
    }
  }

  const std::optional<std::size_t>& column(std::size_t cell) const { return columns_[cell]; }
  std::string name(std::size_t cell) const { return columns_[cell] ? names_[*columns_[cell]] : ""; }

  /// Of two columns with one name, the later has the value after the step.
  std::optional<std::size_t> find(const Words& wanted) const {
    for (const std::string& name : wanted) {
      const auto found = std::find(names_.rbegin(), names_.rend(), name);
      if (found != names_.rend()) return names_.rend() - found - 1;
    }
    return std::nullopt;
  }

 private:
  /// With no header, it must be the step table, whole or without its given columns.
  void name_by_place() {
    const std::size_t cells = exercise_.cells();
    if (names_.size() != cells + 2 && names_.size() != cells + 3 + exercise_.lesson.inputs.size())
      return;
    const Words names = exercise_.column_names();
    std::copy(names.begin(), names.end(), names_.end() - static_cast<std::ptrdiff_t>(cells));
    names_[0] = "epoch";
    names_[1] = "row";
  }

  /// An input called b is not the bias, nor an output called y the answer, until they come again.
  void set_aside_given_columns() {
    const auto first_worked =
        std::find_if(names_.begin(), names_.end(),
                     [](const std::string& name) {
                       return name == "net" || name == "sum" || name == "error";
                     }) -
        names_.begin();
    const std::size_t end =
        std::min(static_cast<std::size_t>(first_worked),
                 find({"z"}).value_or(find({"y", "output"}).value_or(names_.size())));
    if (end == names_.size()) return;
    for (const Words* given : {&exercise_.lesson.inputs, &exercise_.lesson.outputs}) {
      for (const std::string& name : *given)
        std::replace(names_.begin(), names_.begin() + static_cast<std::ptrdiff_t>(end),
                     plain_name(name), std::string());
    }
  }

  const Exercise& exercise_;
  Words names_;
  std::vector<std::optional<std::size_t>> columns_;
};

struct Entry {
  std::optional<Decimal> epoch;
  std::optional<Decimal> row;
  Answers answers;
};

/// By epoch and row where those name steps without doubt, counted from 1 or from 0. Else in order.
Submission lined_up(std::vector<Entry> entries, const Exercise& exercise) {
  const auto is_start = [](const Entry& entry) {
    return !entry.answers[z_cell] && !entry.answers[y_cell] &&
           entry.epoch.value_or(0) * entry.row.value_or(0) == 0;
  };
  if (entries.size() > 1 && is_start(entries[0]) && !is_start(entries[1]))
    entries.erase(entries.begin());

  const auto any = [&](const auto& test) {
    return std::any_of(entries.begin(), entries.end(), test);
  };
  const int epoch_shift = any([](const Entry& entry) { return entry.epoch == Decimal(0); }) ? 1 : 0;
  const int row_shift = any([](const Entry& entry) { return entry.row == Decimal(0); }) ? 1 : 0;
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
    const Entry& entry = entries[i];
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
    const auto& work = std::get<NeuronStep>(exercise.steps[step].work);
    const std::optional<Decimal>& written = submission.steps[step][z_cell];
    if (written && work.sum != work.z) return abs(*written - work.sum) < abs(*written - work.z);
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
  const DataTable table(std::move(sheet), file, ShortRows::allow);
  const Header header(table, exercise);
  const auto epoch_column = header.find({"epoch", "轮", "轮次", "pass"});
  const auto row_column = header.find({"row", "样本", "sample", "example", "pattern"});
  const bool has_threshold = is_threshold_name(header.name(exercise.cells() - 1));

  std::vector<Entry> entries;
  Row cells;
  for (std::size_t row = 0; row < table.rows(); ++row) {
    table.read(row, cells);
    const auto value = [&](const std::optional<std::size_t>& column) {
      return column && cells[*column].kind >= CellKind::truth
                 ? std::optional(table.number(row, *column, cells[*column]))
                 : std::nullopt;
    };
    if (std::none_of(cells.begin(), cells.end(),
                     [](const Cell& cell) { return cell.kind >= CellKind::truth; }))
      continue;
    Entry entry{value(epoch_column), value(row_column), {}};
    if (!entry.epoch && !entries.empty()) entry.epoch = entries.back().epoch;  // a merged cell
    for (std::size_t cell = 0; cell < exercise.cells(); ++cell)
      entry.answers.push_back(value(header.column(cell)));
    if (has_threshold && entry.answers.back()) entry.answers.back() = -*entry.answers.back();
    entries.push_back(std::move(entry));
  }
  Submission submission = lined_up(std::move(entries), exercise);
  const std::string z_name = header.name(z_cell);
  const bool may_be_sum = z_name.ends_with("sum") || z_name == "加权和" ||
                          (z_name != "z" && exercise.wording() == Wording::threshold);
  submission.lists_sums = may_be_sum && lists_sums(submission, exercise);
  return submission;
}

Submission read_submission(TraceReader& trace, const Exercise& exercise) {
  std::map<std::string, std::vector<Entry>> by_model;
  std::string last_to_learn;
  while (std::optional<Json> json = trace.next()) {
    const Field event(*json, trace.origin());
    const std::string model = json->find("model") != nullptr ? event.member("model").text() : "";
    const bool has_updates = json->find("updates") != nullptr;
    if (json->find("layers") != nullptr || by_model.size() > 100 ||
        by_model[model].size() > exercise.steps.size())
      continue;
    std::vector<Entry>& entries = by_model[model];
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
  std::vector<Entry>& entries = by_model[by_model.contains(name) ? name : last_to_learn];
  if (entries.empty()) throw Error(trace.origin().file, message("grade.no_steps"));
  return lined_up(std::move(entries), exercise);
}

std::vector<bool> cells_named(const std::vector<std::string>& names, const Exercise& exercise) {
  std::vector<bool> chosen(exercise.cells(), names.empty());
  for (const std::string& written : names) {
    const std::string name = plain_name(written);
    bool known = false;
    for (std::size_t cell = 0; cell < chosen.size(); ++cell) {
      const Words usual = usual_names(cell, exercise);
      const bool is_weight = cell >= first_weight_cell && cell + 1 < chosen.size();
      const bool by_input_only = is_weight && name == usual.back() && name.size() == 1;
      if ((by_input_only || std::count(usual.begin(), usual.end(), name) == 0) &&
          !(is_weight && (name == "w" || name == "ws")))
        continue;
      chosen[cell] = known = true;
    }
    if (!known)
      throw Error("--columns", message("field.unknown_choice", written,
                                       suggestion(written, exercise.column_names())));
  }
  return chosen;
}

}  // namespace perceptrace
