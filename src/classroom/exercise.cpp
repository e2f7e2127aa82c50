#include "classroom/exercise.hpp"

#include "message/message.hpp"
#include "trace/runner.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_cells = 500'000;

class KeyKeeper final : public Sink {
 public:
  explicit KeyKeeper(Exercise& exercise) : exercise_(exercise) {}

  void step(const Step& step) override {
    if (exercise_.key.size() * exercise_.cells() > most_cells)
      throw Error(message("grade.too_long", most_cells));
    exercise_.steps.push_back(step);
    exercise_.drill.visits.push_back(step.at);
    const auto cell = [&](std::size_t column) {
      return step.working.values.exact(step.working.method().columns[column].plain);
    };
    exercise_.key.push_back(cells_of(cell(z_cell), cell(y_cell), cell(error_cell),
                                     line_of(step.parameters_after(exercise_.examined()))));
  }
  void epoch(const EpochEnd& end) override {
    StepCells& last = exercise_.key.back();
    last = cells_of(last[z_cell], last[y_cell], last[error_cell], line_of(end.parameters));
  }

 private:
  Exercise& exercise_;
};

}  // namespace

StepCells cells_of(const Decimal& z, const Decimal& y, const Decimal& error, const Line& after) {
  StepCells cells = {z, y, error};
  cells.insert(cells.end(), after.weights.begin(), after.weights.end());
  cells.push_back(after.bias);
  return cells;
}

Line line_of(const StepCells& cells) {
  return {{cells.begin() + first_weight_cell, cells.end() - 1}, cells.back()};
}

std::size_t examined_perceptron(const Lesson& lesson) {
  std::optional<std::size_t> perceptron;
  const Model* lookalike = nullptr;  // whose table could be taken for the perceptron's
  for (std::size_t index = 0; index < lesson.models.size(); ++index) {
    const Model& model = lesson.models[index];
    if (!lesson.view.shows(index) || !model.learns || model.has_layers()) continue;
    if (model.kind->perceptron() == nullptr) {
      lookalike = &model;
    } else if (!perceptron) {
      perceptron = index;
    }
  }
  if (!perceptron) throw Error(message("grade.no_perceptron"));
  if (lookalike != nullptr)
    throw Error(message("grade.other_rule", lookalike->name, lesson.models[*perceptron].name));
  const Perceptron& learner = *lesson.models[*perceptron].kind->perceptron();
  for (const auto& [is_used, key] :
       {std::pair(learner.margin.has_value(), "margin"),
        {learner.rule.at_zero == AtZero::undecided, "at_zero=undecided"},
        {learner.pick != Pick::each, "pick"},
        {lesson.order == Order::listed, "order"},
        {lesson.features.has_value(), "features"},
        {lesson.test.has_value(), "test"}}) {
    if (is_used) throw Error(message("grade.cannot_mark", key));
  }
  return *perceptron;
}

Exercise::Exercise(Lesson given) : lesson(std::move(given)), model(examined_perceptron(lesson)) {
  View view;
  view.model = model;
  KeyKeeper keeper(*this);
  play(lesson, view, keeper);
  drill.learner = *examined().kind->perceptron();
  drill.targets.assign(lesson.data.classes.begin(), lesson.data.classes.end());
  for (std::size_t row = 0; row < lesson.data.rows(); ++row)
    drill.rows.push_back(lesson.data.x.row(row));
}

Decimal Exercise::sum(std::size_t step) const {
  return steps[step].working.values.exact(examined().method().slots_of(symbol::sum)[0]);
}

std::vector<const Misconception*> Exercise::misconceptions() const {
  std::vector<const Misconception*> possible;
  for (const Misconception& misconception : examined().misconceptions()) {
    if (misconception.applies(drill.learner)) possible.push_back(&misconception);
  }
  return possible;
}

std::vector<std::string> Exercise::column_names() const {
  std::vector<std::string> names = {"z", "y", "error"};
  for (std::size_t i = 1; i <= lesson.inputs.size(); ++i) names.push_back("w" + std::to_string(i));
  names.emplace_back(wording() == Wording::bias ? "b" : "theta");
  return names;
}

}  // namespace perceptrace
