#include "exercise/exercise.hpp"

#include "trace/runner.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_cells = 500'000;

std::string parameter_name(const Model& model, const Place& at) {
  const std::string own = !at.is_bias
                              ? std::string(model.weight().id) + std::to_string(at.input + 1)
                          : model.wording == Wording::threshold ? "theta"
                                                                : "b";
  return model.has_layers() ? model.units[at.layer][at.unit] + "." + own : own;
}

Phase phase_of(const Method& method, Slot slot) {
  const auto holds = [&](const Passage& passage) {
    return slot >= passage.first && slot < passage.end;
  };
  return std::find_if(method.passages.begin(), method.passages.end(), holds)->phase;
}

/// The columns of the model's step table, and a network's gradients.
std::vector<Box> quantity_boxes(const Model& model) {
  const Method& method = model.method();
  std::vector<Box> boxes;
  // The Hebb rule never looks at its answer, so nobody is asked for that.
  if (model.learns && !model.is_smooth && method.trigger == no_slot) return boxes;
  for (const auto& [slot, for_people, of_unit] : method.columns) {
    const Quantity& quantity = method.quantities[slot];
    if (method.formulas.nodes[quantity.formula].op == Formulas::Op::constant) continue;
    const bool is_choice = quantity.symbol == &symbol::y || quantity.symbol == &symbol::error;
    boxes.push_back({(of_unit ? model.units[quantity.at.layer][quantity.at.unit] + "." : "") +
                         std::string(quantity.symbol->id),
                     is_choice ? Box::Holds::choice : Box::Holds::quantity,
                     is_choice                                   ? Skill::decide
                     : phase_of(method, slot) == Phase::backward ? Skill::backward
                                                                 : Skill::forward,
                     slot, quantity.at});
  }
  if (model.is_smooth)
    std::erase_if(boxes, [](const Box& box) { return box.holds == Box::Holds::choice; });
  for (const Passage& passage : method.passages) {
    for (Slot slot = passage.first; passage.due == Due::on_update && slot < passage.end; ++slot) {
      const Quantity& quantity = method.quantities[slot];
      if (quantity.symbol != &symbol::gradient) continue;
      boxes.push_back({parameter_name(model, quantity.at) + ".gradient", Box::Holds::quantity,
                       Skill::backward, slot, quantity.at});
    }
  }
  std::sort(boxes.begin(), boxes.end(), [](const Box& a, const Box& b) { return a.slot < b.slot; });
  return boxes;
}

/// A single neuron's bias has a box even where it is held, since books list it.
void add_parameter_boxes(const Model& model, Exercise& exercise) {
  const Method& method = model.method();
  std::vector<bool> learns(model.start.size(), !model.has_layers());
  for (const Change& change : method.changes) learns[change.parameter] = true;
  const std::vector<Place> places = model.shape.places();
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (!learns[i]) continue;
    exercise.boxes.push_back({parameter_name(model, places[i]), Box::Holds::parameter,
                              Skill::update, method.first_parameter() + static_cast<Slot>(i),
                              places[i], places[i].is_bias && model.wording == Wording::threshold});
    exercise.start.push_back(model.start.exact(i));
  }
}

class KeyKeeper final : public Sink {
 public:
  explicit KeyKeeper(Exercise& exercise) : exercise_(exercise) {}

  void step(const Step& step) override {
    if ((exercise_.key.size() + 1) * step.working.values.size() > 10 * most_cells ||
        exercise_.key.size() * exercise_.boxes.size() > most_cells)
      throw Error(message("grade.too_long", most_cells));
    exercise_.steps.push_back(step);
    exercise_.is_exact &= step.working.rounded.empty();
    StepValues& values = exercise_.key.emplace_back();
    for (const Box& box : exercise_.boxes) {
      const bool is_updates = box.holds == Box::Holds::updates;
      values.push_back(is_updates ? Decimal(step.updated ? 1 : 0)
                                  : step.working.values.exact(box.slot));
    }
    keep(step.parameters_after(exercise_.examined()));
  }

  void epoch(const EpochEnd& end) override {
    if (end.batch) keep(end.parameters);
  }

 private:
  void keep(const Parameters& parameters) {
    const Slot first = exercise_.examined().method().first_parameter();
    for (std::size_t box = exercise_.first_parameter; box < exercise_.boxes.size(); ++box)
      exercise_.key.back()[box] = parameters.exact(exercise_.boxes[box].slot - first);
  }

  Exercise& exercise_;
};

void check_question(const Exercise& exercise) {
  const Model& model = exercise.examined();
  const Ask ask = exercise.question.ask;
  const bool fits = ask == Ask::table || (ask == Ask::final && model.has_weights()) ||
                    (ask == Ask::updates && !exercise.is_long() && !model.in_batches) ||
                    (ask == Ask::design && model.is_line() && model.learns_bias);
  if (exercise.question.symbols.contains("threshold") && model.wording != Wording::threshold)
    throw Error("--symbols",
                message("worksheet.no_threshold", exercise.question.symbol_for("threshold")));
  if (fits) return;
  throw Error("--ask", message(ask == Ask::design    ? "grade.no_design"
                               : ask == Ask::updates ? "grade.no_updates"
                                                     : "grade.no_final",
                               model.name));
}

}  // namespace

std::size_t examined_model(const Lesson& lesson) {
  std::optional<std::size_t> first;
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    const Model& model = lesson.models[index];
    if (!lesson.view.shows(index) || (!model.learns && model.has_weights())) continue;
    if (model.kind->perceptron() == nullptr) return index;
    if (!first) first = index;
  }
  if (!first) throw Error(message("grade.no_learner"));
  return *first;
}

Exercise::Exercise(Lesson given, Question asked, std::optional<std::size_t> chosen)
    : lesson(std::move(given)),
      question(std::move(asked)),
      model(chosen ? *chosen : examined_model(lesson)) {
  check_question(*this);
  if (examined().start.size() > most_cells / 10) throw Error(message("grade.too_long", most_cells));
  boxes = quantity_boxes(examined());
  if (!is_long()) boxes.push_back({"row", Box::Holds::updates, Skill::decide});
  first_parameter = boxes.size();
  add_parameter_boxes(examined(), *this);
  is_exact = !examined().is_rounded;
  KeyKeeper keeper(*this);
  play_alone(lesson, model, keeper);
  if (steps.empty()) throw Error(message("grade.nothing_to_do"));
}

std::optional<std::size_t> Exercise::box_named(std::string_view name) const {
  for (std::size_t box = 0; box < boxes.size(); ++box) {
    if (boxes[box].name == name) return box;
  }
  return std::nullopt;
}

bool Exercise::asks_for(const Box& box) const {
  if (box.is_parameter()) return true;
  if (box.holds != Box::Holds::updates) return question.ask == Ask::table;
  return question.ask == Ask::updates && examined().method().trigger != no_slot;
}

bool Exercise::changes(std::size_t step, std::size_t box) const {
  const bool from_start = step == 0 || question.ask == Ask::final;
  return key[step][box] != (from_start ? start[box - first_parameter] : key[step - 1][box]);
}

std::vector<std::size_t> Exercise::update_steps() const {
  std::vector<std::size_t> found;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (steps[step].updated) found.push_back(step);
  }
  return found;
}

Decimal Exercise::sum(std::size_t step) const {
  return steps[step].working.values.exact(examined().method().slots_of(symbol::sum)[0]);
}

std::string Exercise::heading(const Box& box) const {
  if (!examined().has_weights() || question.symbols.empty()) return box.name;
  const std::string_view suffix = box.name.ends_with(".gradient") ? ".gradient" : "";
  const std::string whole = box.name.substr(0, box.name.size() - suffix.size());
  const std::size_t own = whole.rfind('.') + 1;
  std::string name = whole.substr(own);
  const std::string meant = name == "a"       ? "y"
                            : name == "b"     ? "bias"
                            : name == "theta" ? "threshold"
                                              : name;
  if (name.starts_with('w')) {
    name.replace(0, 1, question.symbol_for("w"));
  } else if (question.symbols.contains(meant)) {
    name = question.symbol_for(meant);
  }
  return whole.substr(0, own).append(name).append(suffix);
}

Decimal Exercise::given(std::size_t row, std::size_t index) const {
  const Dataset& data = lesson.data;
  return index < data.x.columns() ? data.x.at(row, index)
                                  : data.targets.at(row, index - data.x.columns());
}

Words Exercise::asked_headings() const {
  Words names;
  for (const Box& box : boxes) {
    if (asks_for(box)) names.push_back(heading(box));
  }
  return names;
}

std::vector<Exercise> exercises_of(const Lesson& lesson, const Question& question) {
  const auto is_perceptron = [](const Model& model) { return model.kind->perceptron() != nullptr; };
  const auto perceptron = std::find_if(lesson.models.begin(), lesson.models.end(), is_perceptron);
  std::vector<Exercise> all;
  const bool has_both = !lesson.view.model && lesson.models[examined_model(lesson)].is_smooth &&
                        perceptron != lesson.models.end();
  if (has_both) all.emplace_back(lesson, question, perceptron - lesson.models.begin());
  try {
    all.emplace_back(lesson, question);
  } catch (const Error&) {
    if (all.empty())
      throw;  // Otherwise the network's run is just too long, or the question not for it.
  }
  return all;
}

}  // namespace perceptrace
