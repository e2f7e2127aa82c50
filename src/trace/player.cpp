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

std::int64_t Player::pass(RowOrder order) {
  std::int64_t mistakes = 0;
  Step step;
  for (const std::uint32_t row : order) {
    if (!meets(row)) continue;
    step.at.row = row;
    meet(step);
    mistakes += step.mistake ? 1 : 0;
  }
  return mistakes;
}

void Player::work_out(Step& step) const {
  step.working.work_out(Due::always);
  if (step.updated) step.working.work_out(Due::on_update);
  if (step.ends_batch) step.working.work_out(Due::at_batch_end);
}

std::unique_ptr<Player> fixed_player(const Model& model, const Lesson& lesson) {
  return std::make_unique<FixedPlayer>(model, lesson.data);
}

}  // namespace perceptrace
