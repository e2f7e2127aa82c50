#include "tell/commentator.hpp"

namespace perceptrace {

std::string Commentator::mistakes_in(const EpochEnd& end, std::string_view key) const {
  if (end.since == end.epoch) return say_(key, end.mistakes);
  return say_("epoch.since", end.mistakes_since, end.since, end.epoch, end.mistakes);
}

std::string Commentator::rows_wrong(const EpochEnd& end) const {
  const std::size_t rows = voice_.lesson.data.rows();
  if (end.wrong == 0 && voice_.lesson.test) return say_("epoch.all_learned_right");
  return end.wrong == 0 ? say_("epoch.all_right", rows) : say_("epoch.some_wrong", end.wrong, rows);
}

void Commentator::sum_up(const EpochEnd& end, Notes& notes) const {
  const Dataset& data = voice_.lesson.data;
  if (!model_.learns) {
    if (end.epoch == 1 || audience_.pace == Pace::stepping)
      notes.add().text =
          end.wrong == 0 ? say_("epoch.fixed_right") : say_("epoch.fixed", end.wrong, data.rows());
  } else if (end.loss) {
    const std::string loss = voice_.rounded(*end.loss);
    result_line(notes) = data.labelled ? say_("epoch.loss_and_wrong", loss, rows_wrong(end))
                                       : say_("epoch.loss", loss);
  } else {
    result_line(notes) = say_("epoch.learner", mistakes_in(end, "epoch.mistakes"),
                              voice_.parameters(model_, end.parameters), rows_wrong(end));
  }
}

std::shared_ptr<Commentator> commentator_of(const Voice& voice, const Model& model,
                                            Audience& audience) {
  const std::shared_ptr<Commentator> own = model.kind->commentator(voice, model, audience);
  return own ? own : std::make_shared<Commentator>(voice, model, audience);
}

}  // namespace perceptrace
