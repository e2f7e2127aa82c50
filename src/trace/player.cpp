#include "trace/player.hpp"

namespace perceptrace {
namespace {

class FixedPlayer final : public Player {
 public:
  FixedPlayer(const Model& model, const Dataset& data)
      : parameters_(model.start), data_(data), is_wrong_(data.rows()) {
    const Answerer answer_row = model.kind->answerer(model, model.start);
    Answer answer;
    for (std::size_t row = 0; row < data.rows(); ++row) {
      answer_row(Numbers(data.x.row(row)), answer);
      is_wrong_[row] = answer.outputs().decimals() != data.targets.row(row);
      if (is_wrong_[row]) wrong_rows_.push_back(row);
    }
  }

  void write_givens(std::size_t row, Numbers& values) const override {
    std::size_t slot = 0;
    for (const Matrix* cells : {&data_.x, &data_.targets}) {
      for (std::size_t i = 0; i < cells->columns(); ++i) values.set(slot++, cells->at(row, i));
    }
    for (const Decimal& parameter : parameters_.decimals()) values.set(slot++, parameter);
  }
  void meet(Step& step) override { step.mistake = is_wrong_[step.at.row]; }
  std::int64_t pass(RowOrder /*order*/) override {
    return static_cast<std::int64_t>(wrong_rows_.size());
  }
  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override {
    return std::nullopt;
  }
  void describe(EpochEnd& end) const override {
    end.parameters = parameters_;
    end.wrong = wrong_rows_.size();
  }
  void describe(Result& result) const override {
    result.parameters = parameters_;
    result.wrong_rows = wrong_rows_;
  }

 private:
  const Parameters& parameters_;
  const Dataset& data_;
  std::vector<bool> is_wrong_;
  std::vector<std::size_t> wrong_rows_;
};

}  // namespace

std::unique_ptr<Player> fixed_player(const Model& model, const Lesson& lesson) {
  return std::make_unique<FixedPlayer>(model, lesson.data);
}

}  // namespace perceptrace
