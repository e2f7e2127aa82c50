#include "classroom/header.hpp"

#include <algorithm>
#include <set>

#include "message/doubt.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

/// "New W_1" and "w1" are the same name.
std::string plain_name(std::string_view written) {
  std::string name = folded(written);
  for (const char* noise :
       {" ", "_", "-", "−", ".", "(", ")", "[", "]", "'", "′", "new", "after", "updated", "新"})
    name = replaced(name, noise, "");
  for (const auto& [from, to] :
       {std::pair("₀", "0"), {"₁", "1"}, {"₂", "2"}, {"₃", "3"}, {"weight", "w"}, {"权重", "w"}})
    name = replaced(name, from, to);
  return name;
}

Words threshold_names() { return {"theta", "θ", "threshold", "阈值"}; }

/// The usual names of a cell, the least doubtful first.
Words usual_names(std::size_t cell, const Exercise& exercise) {
  if (cell == z_cell)
    return {"z",      "net",        "netinput", "yin", "净输入", "sum", "wedsum",
            "加权和", "activation", "score",    "v",   "u",      "n",   "a"};
  if (cell == y_cell)
    return {"yhat",         "ŷ", "ypred",  "prediction", "predicted", "pred", "预测",
            "actualoutput", "y", "output", "out",        "输出",      "o",    "actual"};
  if (cell == error_cell) return {"error", "err", "误差", "e", "ty", "targety", "targetoutput"};
  if (cell + 1 == exercise.cells()) {
    Words names = {"bias", "偏置", "b", "w0"};
    const Words others = threshold_names();
    names.insert(exercise.wording() == Wording::bias ? names.end() : names.begin(), others.begin(),
                 others.end());
    return names;
  }
  const std::string input = plain_name(exercise.lesson.inputs[cell - first_weight_cell]);
  return {"w" + std::to_string(cell - first_weight_cell + 1), "w" + input, input + "w", input};
}

using Names = std::set<std::string>;

Names all_usual_names(const Exercise& exercise) {
  Names all;
  for (std::size_t cell = 0; cell < exercise.cells(); ++cell) {
    const Words own = usual_names(cell, exercise);
    all.insert(own.begin(), own.end());
  }
  return all;
}

/// "net (z)" and "z = w·x + b" go by their first word, where the whole is no usual name.
std::string name_meant(const std::string& written, const Names& usual) {
  const std::string text = replaced(written, "（", "(");
  const std::size_t gloss = text.find_first_of("([=");
  if (gloss == std::string::npos || usual.contains(plain_name(text))) return plain_name(text);
  if (has({"old", "before", "旧"}, plain_name(replaced(text.substr(gloss), "）", "")))) return "";
  const std::string start = plain_name(text.substr(0, gloss));
  return usual.contains(start) ? start : plain_name(text);
}

}  // namespace

Header::Header(const DataTable& table, const Exercise& exercise)
    : exercise_(exercise), columns_(exercise.cells()) {
  const Names usual = all_usual_names(exercise);
  for (const std::string& name : table.layout().names) names_.push_back(name_meant(name, usual));
  if (!table.layout().has_header) name_by_place();
  set_aside_given_columns();
  // Programs count weights from w0, and then the bias has a name of its own.
  const std::size_t inputs = exercise.lesson.inputs.size();
  const bool from_zero = find({"w0"}) && !find({"w" + std::to_string(inputs)});
  for (std::size_t cell = 0; cell < columns_.size(); ++cell) {
    const bool is_weight = cell >= first_weight_cell && cell + 1 < columns_.size();
    Words wanted = from_zero && is_weight ? Words{"w" + std::to_string(cell - first_weight_cell)}
                                          : usual_names(cell, exercise);
    if (from_zero && !is_weight) std::erase(wanted, "w0");
    columns_[cell] = find(wanted);
  }
  // Beside a sum, the activation is what the neuron puts out.
  const auto activation = find({"activation", "a"});
  if (!columns_[y_cell] && activation > columns_[z_cell]) columns_[y_cell] = activation;
  // Beside w0, "bias" heads the constant input that w0 weighs.
  if (!from_zero && find({"w0"}) && columns_.back() < columns_[z_cell])
    columns_.back() = find({"w0"});

  if (std::none_of(columns_.begin(), columns_.end(),
                   [](const auto& column) { return column.has_value(); })) {
    throw Error(table.file(), message("grade.no_columns", listed(exercise.column_names())));
  }
}

bool Header::has_threshold() const { return has(threshold_names(), name(columns_.size() - 1)); }

std::optional<std::size_t> Header::find(const Words& wanted) const {
  for (const std::string& name : wanted) {
    const auto found = std::find(names_.rbegin(), names_.rend(), name);
    if (found != names_.rend()) return names_.rend() - found - 1;
  }
  return std::nullopt;
}

/// With no header, it must be the step table, whole or without its given columns.
void Header::name_by_place() {
  const std::size_t cells = exercise_.cells();
  if (names_.size() != cells + 2 && names_.size() != cells + 3 + exercise_.lesson.inputs.size())
    return;
  const Words names = exercise_.column_names();
  std::copy(names.begin(), names.end(), names_.end() - static_cast<std::ptrdiff_t>(cells));
  names_[0] = "epoch";
  names_[1] = "row";
}

/// An input called b is not the bias, nor an output called y the answer, until they come again.
void Header::set_aside_given_columns() {
  const auto is_worked = [](const std::string& name) { return has({"net", "sum", "error"}, name); };
  const auto first_worked = std::find_if(names_.begin(), names_.end(), is_worked) - names_.begin();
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

Layout layout_of_steps(const Sheet& sheet, const std::string& file, const Exercise& exercise) {
  const Names usual = all_usual_names(exercise);
  const auto usual_headings = [&](std::size_t row) {
    const Row cells = sheet.row(row);
    std::set<std::string> found;
    for (const Cell& cell : cells) {
      if (!cell.is_word()) continue;
      const std::string name = name_meant(std::string(cell), usual);
      if (usual.contains(name) || has({"epoch", "row"}, name)) found.insert(name);
    }
    return found.size() > count_values(cells) ? found.size() : 0;
  };
  try {
    return find_layout(sheet, file, {{}, usual_headings});
  } catch (const Doubt&) {
    throw Error(file, message("grade.no_columns", listed(exercise.column_names())));
  }
}

std::vector<bool> cells_named(const Words& names, const Exercise& exercise) {
  std::vector<bool> chosen(exercise.cells(), names.empty());
  for (const std::string& written : names) {
    const std::string name = plain_name(written);
    bool known = false;
    for (std::size_t cell = 0; cell < chosen.size(); ++cell) {
      const Words usual = usual_names(cell, exercise);
      const bool is_weight = cell >= first_weight_cell && cell + 1 < chosen.size();
      const bool by_input_only = is_weight && name == usual.back() && name.size() == 1;
      if ((by_input_only || !has(usual, name)) && !(is_weight && (name == "w" || name == "ws")))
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
