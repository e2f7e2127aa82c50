#include "tell/step_table.hpp"

#include "tell/formula.hpp"

namespace perceptrace {
namespace {

/// The last digits of a double are rounding error: −0.1 comes out as −0.10000000000000003.
Decimal without_noise(double value) { return Decimal::shortest(value).significant(15).rounded(10); }

void add_numbered(Cells& head, const std::string& stem, std::size_t count) {
  for (std::size_t i = 1; i <= count; ++i) head.push_back(stem + std::to_string(i));
}

}  // namespace

std::size_t tabled_model(const Lesson& lesson) {
  if (lesson.view.model) return *lesson.view.model;
  const auto learner = std::find_if(lesson.models.begin(), lesson.models.end(),
                                    [](const Model& model) { return model.learns; });
  return learner == lesson.models.end() ? 0
                                        : static_cast<std::size_t>(learner - lesson.models.begin());
}

StepTable::StepTable(const Voice& voice, const View& view, std::size_t model, TableStyle style,
                     Emit emit)
    : voice_(voice),
      model_(voice.lesson.models[model]),
      index_(model),
      detail_(view.detail),
      style_(style),
      emit_(std::move(emit)) {
  choose_parameters();
  if (detail_ >= Detail::epochs) return;
  choose_quantities();
  const std::vector<Model>& models = voice.lesson.models;
  for (std::size_t other = 0; shows_changes() && !beside_ && other < models.size(); ++other) {
    if (view.shows(other) && !models[other].learns && models[other].is_line()) beside_ = other;
  }
}

void StepTable::choose_parameters() {
  if (!model_.learns) return;
  const std::vector<Place> places = model_.shape.places();
  // A single neuron's bias has a column, however many of its weights have none.
  const std::size_t weights = room(model_.has_layers() ? places.size() : model_.shape.inputs());
  for (std::size_t i = 0; i < places.size(); ++i) {
    if (i < weights || (places[i].is_bias && !model_.has_layers()))
      parameters_.push_back({i, places[i]});
  }
}

void StepTable::choose_quantities() {
  const Method& method = model_.method();
  std::vector<const Change*> by_parameter(method.parameters());
  for (const Change& change : method.changes) by_parameter[change.parameter] = &change;
  for (const auto& [index, at] : parameters_) changes_.push_back(by_parameter[index]);
  for (const Column& column : method.columns) {
    const Slot slot = style_ == TableStyle::plain ? column.plain : column.for_people;
    const Place& at = method.quantities[slot].at;
    if (!column.of_unit || at.unit < room(model_.shape.units_in(at.layer)))
      quantities_.push_back({slot, column.of_unit});
  }
}

bool StepTable::shows_changes() const {
  return style_ == TableStyle::handout && model_.learns && !model_.has_layers();
}

std::string StepTable::word(const char* plain, const char* key) const {
  return style_ == TableStyle::plain ? plain : voice_.say(key);
}

Cells StepTable::parameter_head(const std::string& prefix) const {
  const char* const offset = model_.wording == Wording::bias ? "b"
                             : style_ == TableStyle::plain   ? "theta"
                                                             : "θ";
  const std::string weight(style_ == TableStyle::plain ? model_.weight().id : model_.weight().sign);
  Cells head;
  for (const auto& [index, at] : parameters_) {
    head.push_back((model_.has_layers() ? voice_.unit(model_, at) + "." : prefix) +
                   (at.is_bias ? offset : weight + std::to_string(at.input + 1)));
  }
  return head;
}

Cells StepTable::step_head() const {
  Cells head = {word("epoch", "term.epoch"), word("row", "term.row")};
  const std::size_t inputs = room(voice_.inputs().size());
  if (model_.has_weights()) add_numbered(head, "x", inputs);
  // A formula has its own names for them, which may well be x1 and x2 in another order.
  for (std::size_t i = 0; !model_.has_weights() && i < inputs; ++i)
    head.push_back(style_ == TableStyle::plain ? voice_.lesson.inputs[i] : voice_.inputs()[i]);
  const std::size_t outputs = voice_.outputs().size();
  if (outputs == 1) head.push_back(word("target", "term.target"));
  if (outputs > 1) add_numbered(head, word("target", "term.target"), outputs);
  if (beside_) {
    const std::string name = shortened(voice_.model(*beside_), 10);
    head.insert(head.end(), {name + " Σ", name + " y"});
  }
  for (const auto& [slot, of_unit] : quantities_) {
    const Quantity& quantity = model_.method().quantities[slot];
    head.push_back((of_unit ? voice_.unit(model_, quantity.at) + "." : "") +
                   (style_ == TableStyle::plain ? std::string(quantity.symbol->id)
                                                : name_of(*quantity.symbol, voice_.say)));
  }
  return head;
}

Cells StepTable::head() const {
  Cells head;
  const auto extend = [&](const Cells& more) { head.insert(head.end(), more.begin(), more.end()); };
  if (detail_ >= Detail::epochs) {
    head = {detail_ == Detail::epochs ? word("epoch", "term.epoch")
                                      : word("epochs", "term.epochs")};
    if (voice_.lesson.data.labelled)
      extend({word("mistakes", "term.mistakes"), word("wrong", "term.rows_wrong")});
    if (model_.is_smooth) head.push_back(word("loss", "label.loss"));
    if (voice_.lesson.test) {
      head.push_back(voice_.lesson.data.labelled ? word("test_wrong", "term.test_wrong")
                                                 : word("test_rmse", "term.test_error"));
    }
  } else {
    head = step_head();
    if (shows_changes()) extend(parameter_head("Δ"));
  }
  extend(parameter_head(""));
  return head;
}

void StepTable::put(const Decimal& value) {
  row_.push_back(style_ == TableStyle::plain ? value.str() : shown(value));
}

void StepTable::put(double value) {
  row_.push_back(style_ == TableStyle::handout ? voice_.rounded(value)
                 : std::isfinite(value)        ? without_noise(value).str()
                                               : "");
}

void StepTable::put(const Numbers& numbers, std::size_t index, const Place& at) {
  if (model_.is_rounded) return put(numbers.real(index));
  if (numbers.is_exact() && !at.is_bias) return put(numbers.decimals()[index]);
  put(as_worded(numbers, index, at, model_));
}

void StepTable::release() {
  if (!row_.empty()) emit_(row_);
  row_.clear();
}

void StepTable::add_parameters(const Parameters& parameters) {
  for (const auto& [index, at] : parameters_) put(parameters, index, at);
}

void StepTable::add_update(const Working& working, bool moved) {
  const std::size_t first = working.method().first_parameter();
  for (std::size_t i = 0; shows_changes() && i < parameters_.size(); ++i) {
    const Change* change = moved ? changes_[i] : nullptr;
    change != nullptr ? put(working.values, change->delta, change->at) : put(Decimal(0));
  }
  for (std::size_t i = 0; i < parameters_.size(); ++i) {
    const auto& [index, at] = parameters_[i];
    put(working.values, moved && changes_[i] != nullptr ? changes_[i]->after : first + index, at);
  }
}

void StepTable::step(const Step& step) {
  if (step.at.model != index_) return;
  release();
  held_ = step.at;
  const Dataset& data = voice_.lesson.data;
  const std::size_t row = step.at.row;
  put(Decimal(step.at.epoch));
  put(Decimal(style_ == TableStyle::plain ? row + 1 : data.number_of(row)));
  for (std::size_t i = 0; i < room(data.x.columns()); ++i) put(data.x.at(row, i));
  for (std::size_t i = 0; i < data.targets.columns(); ++i)
    put(model_.picks_class ? data.class_of(row) : data.targets.at(row, i));
  if (beside_) {
    const Model& fixed = voice_.lesson.models[*beside_];
    put(dot(line_of(fixed.start).weights, data.x.row(row)));
    put(fixed.answer(fixed.start, Numbers(data.x.row(row))).outputs().exact(0));
  }
  for (const auto& [slot, of_unit] : quantities_) {
    step.working.is_rounded(slot) ? put(step.working.values.real(slot))
                                  : put(step.working.values, slot, Place());
  }
  parameters_at_ = row_.size();
  add_update(step.working, step.moved(model_));
}

void StepTable::add_summary(std::int64_t epoch, std::int64_t mistakes, std::size_t wrong,
                            std::optional<double> loss, const std::optional<Trial>& trial,
                            const Parameters& parameters) {
  put(Decimal(epoch));
  if (voice_.lesson.data.labelled) {
    put(Decimal(mistakes));
    put(Decimal(wrong));
  }
  if (loss) put(*loss);
  if (trial && voice_.lesson.data.labelled) put(Decimal(trial->held_out.wrong_rows.size()));
  if (trial && !voice_.lesson.data.labelled) put(trial->held_out.error);
  add_parameters(parameters);
}

void StepTable::epoch(const EpochEnd& end) {
  if (end.model != index_) return;
  if (detail_ == Detail::epochs) {
    add_summary(end.epoch, end.mistakes, end.wrong, end.loss, end.trial, end.parameters);
  } else if (!row_.empty() && held_.epoch == end.epoch && end.batch) {
    row_.resize(parameters_at_);
    add_update(*end.batch, true);
  }
  release();
}

void StepTable::finish(const Outcome& outcome) {
  release();
  for (const Result& result : outcome.results) {
    if (detail_ != Detail::summary || result.model != index_) continue;
    add_summary(result.epochs, result.mistakes, result.wrong_rows.size(), result.loss, result.trial,
                result.parameters);
    release();
  }
}

}  // namespace perceptrace
