#include "tell/step_table.hpp"

#include "message/text.hpp"

namespace perceptrace {
namespace {

void add_numbered(Cells& head, const std::string& stem, std::size_t count) {
  for (std::size_t i = 1; i <= count; ++i) head.push_back(stem + std::to_string(i));
}

}  // namespace

std::size_t tabled_model(const Lesson& lesson) {
  if (lesson.view.model) return *lesson.view.model;
  const auto learner = std::find_if(lesson.models.begin(), lesson.models.end(),
                                    [](const Model& model) { return model.learns(); });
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
  if (style == TableStyle::plain || model_.as<Perceptron>() == nullptr || detail_ >= Detail::epochs)
    return;
  for (std::size_t other = voice.lesson.models.size(); other-- > 0;) {
    if (view.shows(other) && voice.lesson.models[other].as<McCullochPitts>() != nullptr)
      beside_ = other;
  }
}

std::string StepTable::word(const char* plain, const char* key) const {
  return style_ == TableStyle::plain ? plain : voice_.say(key);
}

/// Beside a threshold, the sum says more than z does.
bool StepTable::shows_sum() const {
  return !model_.learns() ||
         (style_ == TableStyle::handout && model_.wording == Wording::threshold);
}

Cells StepTable::parameter_head(const std::string& prefix) const {
  Cells head;
  if (const auto* network = model_.as<Network>()) {
    for_each_parameter(network->start, true, [&](const Place& at, double) {
      head.push_back(voice_.name(model_.units[at.layer][at.unit]) +
                     (at.is_bias ? ".b" : ".w" + std::to_string(at.input + 1)));
    });
    head.resize(room(head.size()));
  } else if (model_.learns()) {
    add_numbered(head, prefix + "w", room(voice_.inputs().size()));
    head.push_back(prefix + (model_.wording == Wording::bias ? "b"
                             : style_ == TableStyle::plain   ? "theta"
                                                             : "θ"));
  }
  return head;
}

Cells StepTable::step_head() const {
  Cells head = {word("epoch", "term.epoch"), word("row", "term.row")};
  add_numbered(head, "x", room(voice_.inputs().size()));
  const std::size_t outputs = voice_.outputs().size();
  if (outputs == 1) head.push_back(word("target", "term.target"));
  if (outputs > 1) add_numbered(head, word("target", "term.target"), outputs);
  if (beside_) {
    const std::string name = shortened(voice_.model(*beside_), 10);
    head.insert(head.end(), {name + " Σ", name + " y"});
  }
  if (!model_.has_layers()) {
    head.insert(head.end(),
                {shows_sum() ? word("sum", "term.sum") : "z", "y", word("error", "term.error")});
  }
  for (const Cells& layer : model_.units) {
    for (std::size_t unit = 0; unit < room(layer.size()); ++unit) {
      const std::string name = voice_.name(layer[unit]);
      head.insert(head.end(), {name + ".z", name + ".a"});
      if (model_.learns()) head.push_back(name + (style_ == TableStyle::plain ? ".delta" : ".δ"));
    }
  }
  if (model_.as<Network>() != nullptr) head.push_back(word("loss", "label.loss"));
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
    if (model_.as<Network>() != nullptr) head.push_back(word("loss", "label.loss"));
  } else {
    head = step_head();
    if (style_ == TableStyle::handout && model_.as<Perceptron>() != nullptr)
      extend(parameter_head("Δ"));
  }
  extend(parameter_head(""));
  return head;
}

void StepTable::put(const Decimal& value) {
  row_.push_back(style_ == TableStyle::plain ? value.str() : shown(value));
}

void StepTable::put(double value) {
  row_.push_back(style_ == TableStyle::handout ? voice_.rounded(value)
                 : std::isfinite(value)        ? Decimal::shortest(value).str()
                                               : "");
}

void StepTable::release() {
  if (!row_.empty()) emit_(row_);
  row_.clear();
}

void StepTable::add_parameters(const Parameters& parameters) {
  if (const auto* layers = std::get_if<Layers>(&parameters)) {
    const std::size_t before = row_.size();
    for_each_parameter(*layers, true, [&](const Place&, double value) { put(value); });
    row_.resize(before + room(row_.size() - before));
  } else if (model_.learns()) {
    const Line& line = std::get<Line>(parameters);
    for (std::size_t i = 0; i < room(line.weights.size()); ++i) put(line.weights[i]);
    put(offset(line, model_.wording));
  }
}

void StepTable::add_neuron_changes(const Line& before, const std::vector<Change>& changes) {
  if (style_ == TableStyle::handout) {
    std::vector<Change> deltas = changes;
    for (Change& change : deltas) change.after = change.delta;
    add_parameters(changed({std::vector<Decimal>(before.weights.size()), 0}, deltas));
  }
  add_parameters(changed(before, changes));
}

void StepTable::add(const NeuronStep& step) {
  for (const Decimal& value :
       {shows_sum() ? step.sum : step.z, Decimal(step.y), Decimal(step.error)})
    put(value);
  parameters_at_ = row_.size();
  add_neuron_changes(step.line, step.updates);
}

void StepTable::add(const CircuitStep& step) {
  for (const Circuit::Pass& pass : step.layers) {
    for (std::size_t unit = 0; unit < room(pass.z.size()); ++unit) {
      put(pass.z[unit]);
      put(pass.a[unit]);
    }
  }
}

void StepTable::add(const NetworkStep& step) {
  for (const LayerPass& pass : step.passes) {
    for (std::size_t unit = 0; unit < room(pass.z.size()); ++unit) {
      for (const double value : {pass.z[unit], pass.a[unit], pass.delta[unit]}) put(value);
    }
  }
  put(step.loss);
  parameters_at_ = row_.size();
}

void StepTable::step(const Step& step) {
  if (step.at.model != index_) return;
  release();
  held_ = step.at;
  const Dataset& data = voice_.lesson.data;
  put(Decimal(step.at.epoch));
  put(Decimal(style_ == TableStyle::plain ? step.at.row + 1 : data.number_of(step.at.row)));
  for (std::size_t i = 0; i < room(data.x.columns()); ++i) put(data.x.at(step.at.row, i));
  for (std::size_t i = 0; i < data.targets.columns(); ++i) put(data.targets.at(step.at.row, i));
  if (beside_) {
    const McCullochPitts& fixed = *voice_.lesson.models[*beside_].as<McCullochPitts>();
    put(dot(fixed.line.weights, data.x.row(step.at.row)));
    put(Decimal(fixed.answer(data.x.row(step.at.row), voice_.lesson.labels)));
  }
  std::visit([this](const auto& work) { add(work); }, step.work);
  if (model_.as<Network>() != nullptr) add_parameters(parameters_after(step));
}

void StepTable::add_summary(std::int64_t epoch, std::int64_t mistakes, std::size_t wrong,
                            std::optional<double> loss, const Parameters& parameters) {
  put(Decimal(epoch));
  if (voice_.lesson.data.labelled) {
    put(Decimal(mistakes));
    put(Decimal(wrong));
  }
  if (loss) put(*loss);
  add_parameters(parameters);
}

void StepTable::epoch(const EpochEnd& end) {
  if (end.model != index_) return;
  if (detail_ == Detail::epochs) {
    add_summary(end.epoch, end.mistakes, end.wrong, end.loss, end.parameters);
  } else if (!row_.empty() && held_.epoch == end.epoch &&
             (!end.updates.empty() || !end.network_updates.empty())) {
    row_.resize(parameters_at_);
    if (end.loss) add_parameters(end.parameters);
    if (!end.loss) add_neuron_changes(std::get<Line>(end.parameters), end.updates);
  }
  release();
}

void StepTable::finish(const Outcome& outcome) {
  release();
  for (const Result& result : outcome.results) {
    if (detail_ != Detail::summary || result.model != index_) continue;
    add_summary(result.epochs, result.mistakes, result.wrong_rows.size(), result.loss,
                result.parameters);
    release();
  }
}

}  // namespace perceptrace
