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
    const auto& work = std::get<NeuronStep>(step.work);
    exercise_.steps.push_back(step);
    exercise_.drill.visits.push_back(step.at);
    exercise_.key.push_back(cells_of(work.z, work.y, work.error, changed(work.line, work.updates)));
  }
  void epoch(const EpochEnd& end) override {
    StepCells& last = exercise_.key.back();
    last = cells_of(last[z_cell], last[y_cell].sign(), static_cast<int>(last[error_cell].units()),
                    std::get<Line>(end.parameters));
  }

 private:
  Exercise& exercise_;
};

}  // namespace

StepCells cells_of(const Decimal& z, int y, int error, const Line& after) {
  StepCells cells = {z, y, error};
  cells.insert(cells.end(), after.weights.begin(), after.weights.end());
  cells.push_back(after.bias);
  return cells;
}

Line line_of(const StepCells& cells) {
  return {{cells.begin() + first_weight_cell, cells.end() - 1}, cells.back()};
}

std::size_t examined_perceptron(const Lesson& lesson) {
  for (std::size_t model = 0; model < lesson.models.size(); ++model) {
    if (lesson.view.shows(model) && lesson.models[model].as<Perceptron>() != nullptr) return model;
  }
  throw Error(message("grade.no_perceptron"));
}

Exercise::Exercise(Lesson given) : lesson(std::move(given)), model(examined_perceptron(lesson)) {
  View view;
  view.model = model;
  KeyKeeper keeper(*this);
  play(lesson, view, keeper);
  drill.learner = *lesson.models[model].as<Perceptron>();
  drill.targets.assign(lesson.data.classes.begin(), lesson.data.classes.end());
  for (std::size_t row = 0; row < lesson.data.rows(); ++row)
    drill.rows.push_back(Matrix::of_row(lesson.data.x.row(row)));
}

std::vector<std::string> Exercise::column_names() const {
  std::vector<std::string> names = {"z", "y", "error"};
  for (std::size_t i = 1; i <= lesson.inputs.size(); ++i) names.push_back("w" + std::to_string(i));
  names.emplace_back(wording() == Wording::bias ? "b" : "theta");
  return names;
}

}  // namespace perceptrace
