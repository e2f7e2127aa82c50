#include "figure/wiring.hpp"

#include "format/axes.hpp"
#include "tell/formula.hpp"

namespace perceptrace {
namespace {

class Wirer {
 public:
  Wirer(const Voice& voice, const Model& model, const Parameters& now, const Parameters& later,
        const Working* working)
      : voice_(voice), model_(model), now_(now), later_(later), working_(working) {
    if (working != nullptr) deltas_ = working->method().slots_of(symbol::delta);
  }

  Wiring::Node unit(const Place& at) const {
    const Shape& shape = model_.shape;
    Wiring::Node node{model_.has_layers() ? voice_.unit(model_, at) : voice_.outputs()[0]};
    const std::size_t bias = shape.bias_of(at.layer, at.unit);
    for (std::size_t i = shape.first_of(at.layer, at.unit); i < bias; ++i)
      node.wires.push_back({plottable(now_.estimate(i)), brief(now_, i), change(i)});
    if (working_ != nullptr) show_working(at, node);

    const Place offset{.is_bias = true};
    const bool has_no_bias =
        model_.learns && !model_.learns_bias && !model_.has_layers() && now_.sign(bias) == 0;
    if (!has_no_bias)
      node.below.push_back({voice_.offset_name(model_.wording) + " " + brief(now_, bias, offset)});
    if (const std::string moved = change(bias, offset); !moved.empty())
      node.below.push_back({moved, Hue::focus});
    return node;
  }

 private:
  std::string brief(const Numbers& numbers, std::size_t index, const Place& at = {}) const {
    if (model_.is_rounded) return voice_.rounded(numbers.real(index), 2);
    const Decimal value = as_worded(numbers, index, at, model_);
    const Decimal cut = value.significant(model_.picks_class ? 4 : 6);  // Its wires are many.
    return (cut == value ? "" : "≈") + shown(cut);
  }

  /// A smooth model's change is shown only where it survives the rounding.
  std::string change(std::size_t index, const Place& at = {}) const {
    if (&now_ == &later_) return "";
    const std::string text = brief(later_, index, at);
    const bool shows = model_.is_smooth
                           ? text != brief(now_, index)
                           : working_ != nullptr && now_.exact(index) != later_.exact(index);
    return shows ? "→ " + text : "";
  }

  /// A single neuron also has room for the sum that it decided by.
  void show_working(const Place& at, Wiring::Node& node) const {
    const Method& method = working_->method();
    const Slot output = method.outputs[at.layer][at.unit];
    node.value = brief(working_->values, output);
    node.fires = model_.picks_class && at.layer + 1 == model_.shape.layers()
                     ? working_->values.real(method.winner) == at.unit
                     : model_.label_of(working_->values.estimate(output)) == model_.labels.fire;
    for (const Slot slot : deltas_) {
      const Place& own = method.quantities[slot].at;
      if (own.layer == at.layer && own.unit == at.unit)
        node.below.push_back({"δ = " + brief(working_->values, slot), Hue::fire});
    }
    if (model_.has_layers()) return;
    const Slot sum = method.passages[0].lines[0];
    node.below.push_back({name_of(*method.quantities[sum].symbol, voice_.say) + " = " +
                          brief(working_->values, sum)});
  }

  const Voice& voice_;
  const Model& model_;
  const Parameters& now_;
  const Parameters& later_;
  const Working* working_;
  std::vector<Slot> deltas_;
};

}  // namespace

Wiring wiring_of(const Voice& voice, const Model& model, const Parameters& parameters,
                 const Step* step, bool answered, const Parameters* after) {
  Wiring wiring;
  Wiring::Column& inputs = wiring.columns.emplace_back();
  for (std::size_t row = 0; model.weighs_rows && row < model.shape.inputs(); ++row) {
    inputs.push_back(
        {voice.say("figure.kernel_of", voice.lesson.data.number_of(row)),
         step == nullptr
             ? ""
             : voice.rounded(step->working.values.real(model.method().weighed[row]), 2)});
  }
  for (const std::string& name : model.weighs_rows ? Cells() : voice.inputs()) {
    inputs.push_back(
        {name, step != nullptr ? shown(voice.lesson.data.x.at(step->at.row, inputs.size())) : ""});
  }
  const Wirer wirer(voice, model, parameters, after != nullptr && answered ? *after : parameters,
                    step != nullptr && answered ? &step->working : nullptr);
  for (std::uint32_t layer = 0; layer < model.shape.layers(); ++layer) {
    Wiring::Column& column = wiring.columns.emplace_back();
    for (std::uint32_t unit = 0; unit < model.shape.units_in(layer); ++unit)
      column.push_back(wirer.unit({layer, unit}));
  }
  model.kind->draw(voice, wiring);
  return wiring;
}

}  // namespace perceptrace
