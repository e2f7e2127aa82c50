#include "tell/layer_narrator.hpp"

#include "lesson/read_layers.hpp"
#include "message/text.hpp"

namespace perceptrace {
namespace {

constexpr std::size_t most_parameters = 40;

}  // namespace

LayerNarrator::LayerNarrator(const Voice& voice, const Model& model, Pace pace)
    : voice_(voice), model_(model), pace_(pace), names_{voice.inputs()} {
  for (const Cells& layer : model.units) names_.push_back(voice.names(layer));
  std::size_t source_width = width(voice.say("term.bias"));
  for (std::size_t layer = 0; layer < names_.size(); ++layer) {
    for (std::string& name : names_[layer]) {
      name = shortened(name, 16);
      if (layer > 0) unit_width_ = std::max(unit_width_, width(name));
      if (layer + 1 < names_.size()) source_width = std::max(source_width, width(name));
    }
  }
  connection_width_ = source_width + unit_width_ + 5;
}

std::string LayerNarrator::term(double value) const {
  const std::string text = number(value);
  return text.starts_with("−") ? "(" + text + ")" : text;
}

std::string LayerNarrator::connection(const Place& at) const {
  const std::string from = at.is_bias ? voice_.say("term.bias") : names_[at.layer][at.input];
  return padded(from + " → " + names_[at.layer + 1][at.unit], connection_width_);
}

template <class Fill>
void LayerNarrator::for_each_unit(std::size_t layer, std::string_view label, Notes& notes,
                                  const Fill& fill) const {
  const Cells& units = names_[layer + 1];
  const std::size_t told = units.size() > Voice::many ? 4 : units.size();
  for (std::size_t unit = 0; unit < told; ++unit) {
    Note& note = notes.add(unit == 0 ? label : "");
    note.text = padded(units[unit], unit_width_ + 2);
    fill(unit, note);
  }
  if (told < units.size()) notes.add().text = voice_.say("network.more_units", units.size() - told);
}

void LayerNarrator::tell(const Step& step, Notes& notes) {
  const bool is_first = std::exchange(last_epoch_, step.at.epoch) == 0;
  if (is_first) first_epoch_ = step.at.epoch;
  if (const auto* work = std::get_if<CircuitStep>(&step.work)) {
    return tell(*work, step.mistake, pace_ == Pace::stepping || step.at.epoch == first_epoch_,
                notes);
  }
  const auto& work = std::get<NetworkStep>(step.work);
  forward(work, notes);
  loss(work, step.mistake, notes);
  if (!std::isfinite(work.loss)) return;
  backward(work, is_first || pace_ == Pace::stepping, notes);
  gradients(work, is_first || pace_ == Pace::stepping, notes);
}

void LayerNarrator::tell(const CircuitStep& step, bool mistake, bool in_full, Notes& notes) const {
  const Language& say = voice_.say;
  const Circuit& circuit = *model_.as<Circuit>();
  for (std::size_t layer = 0; in_full && layer < circuit.layers.size(); ++layer) {
    for_each_unit(layer, say("label.layer", layer + 1), notes, [&](std::size_t index, Note& note) {
      const McCullochPitts& unit = circuit.layers[layer][index];
      const Decimal& answer = step.layers[layer].a[index];
      append_products(note.text, unit.line.weights, layer == 0 ? step.x : step.layers[layer - 1].a);
      note.text += " = " + shown(step.layers[layer].z[index] - unit.line.bias) + " ";
      note.text += answer > 0 ? firing_relation(unit.at_zero) : resting_relation(unit.at_zero);
      note.text += " " + say("step.threshold", -unit.line.bias) +
                   say(answer > 0 ? "network.fires" : "network.rests", answer);
    });
  }
  Note& note = notes.add(say(in_full ? "label.error" : "label.forward"));
  if (in_full) {
    append_list(note.text, step.targets.size(), ", ", [&](std::size_t i) {
      const Decimal& y = step.layers.back().a[i];
      note.text += shown(step.targets[i]) + " − " + operand(y) + " = " + shown(step.targets[i] - y);
    });
  } else {
    note.text = tuple(step.x);
    for (const Circuit::Pass& pass : step.layers) note.text += " → " + tuple(pass.a);
  }
  note.tone = mistake ? Tone::wrong : Tone::right;
  note.remark = say(!mistake ? "step.right" : in_full ? "step.fixed_wrong" : "step.wrong_again");
}

void LayerNarrator::forward(const NetworkStep& step, Notes& notes) const {
  for (std::size_t layer = 0; layer < step.layers.size(); ++layer) {
    const std::vector<double>& inputs = layer == 0 ? step.x : step.passes[layer - 1].a;
    const Activation activation = step.layers[layer].activation;
    for_each_unit(
        layer, layer == 0 ? voice_.say("label.forward") : "", notes,
        [&](std::size_t index, Note& note) {
          const Unit& unit = step.layers[layer].units[index];
          append_list(note.text += "z = ", inputs.size(), " + ", [&](std::size_t i) {
            note.text += term(unit.weights[i]) + "×" + term(inputs[i]);
          });
          note.text += " + " + term(unit.bias) + " = " + number(step.passes[layer].z[index]);
          const std::string& name = activation_names()[static_cast<std::size_t>(activation)];
          note.remark = "a = " + (activation == Activation::linear ? "z" : name + "(z)") + " = " +
                        number(step.passes[layer].a[index]);
        });
  }
}

void LayerNarrator::loss(const NetworkStep& step, bool mistake, Notes& notes) const {
  const Loss loss = model_.as<Network>()->loss;
  Note& note = notes.add(voice_.say("label.loss"));
  append_list(note.text, step.targets.size(), " + ", [&](std::size_t i) {
    const std::string target = number(step.targets[i]);
    const std::string a = term(step.passes.back().a[i]);
    note.text += loss == Loss::cross_entropy
                     ? "−(" + target + "×ln " + a + " + (1 − " + target + ")×ln(1 − " + a + "))"
                     : (loss == Loss::half_squared ? "½×(" : "(") + target + " − " + a + ")²";
  });
  note.text += " = " + number(step.loss);
  note.tone = mistake ? Tone::wrong : Tone::right;
  if (voice_.lesson.data.labelled)
    note.remark = voice_.say(mistake ? "network.nearer_wrong" : "network.nearer_right");
  if (!std::isfinite(step.loss)) note.remark = voice_.say("network.overflow");
}

void LayerNarrator::backward(const NetworkStep& step, bool explain, Notes& notes) const {
  const Language& say = voice_.say;
  const Loss loss = model_.as<Network>()->loss;
  const std::size_t last = step.layers.size() - 1;
  for (std::size_t layer = last + 1; layer-- > 0;) {
    const bool cancels = layer == last && loss == Loss::cross_entropy;
    std::string label = layer == last ? say("label.backward") : "";
    if (explain && layer + 1 >= last) {
      notes.add(std::exchange(label, "")).text = say(cancels         ? "network.delta_entropy"
                                                     : layer == last ? "network.delta_output"
                                                                     : "network.delta_hidden");
    }
    const Activation f = step.layers[layer].activation;
    for_each_unit(layer, label, notes, [&](std::size_t unit, Note& note) {
      const double a = step.passes[layer].a[unit];
      std::string& text = note.text += layer == last && loss == Loss::squared ? "δ = 2×(" : "δ = (";
      if (layer == last) {
        text += number(a) + " − " + term(step.targets[unit]);
      } else {
        const std::vector<Unit>& fed = step.layers[layer + 1].units;
        append_list(text, fed.size(), " + ", [&](std::size_t next) {
          text += term(fed[next].weights[unit]) + "×" + term(step.passes[layer + 1].delta[next]);
        });
      }
      text += cancels                    ? ")"
              : f == Activation::sigmoid ? ") × " + term(a) + "×(1 − " + term(a) + ")"
              : f == Activation::tanh    ? ") × (1 − " + term(a) + "²)"
                                         : ") × " + number(slope(f, a));
      text += " = " + number(step.passes[layer].delta[unit]);
      constexpr double nearly_flat = 0.01;
      if (!cancels && slope(f, a) < nearly_flat)
        note.remark = say(f == Activation::relu ? "network.relu_off" : "network.saturated");
    });
  }
}

void LayerNarrator::gradients(const NetworkStep& step, bool explain, Notes& notes) const {
  const Network& network = *model_.as<Network>();
  std::string label = voice_.say(network.batch ? "label.save" : "label.update");
  if (explain) notes.add(std::exchange(label, "")).text = voice_.say("network.gradient");
  std::size_t count = 0;
  for_each_parameter(step.layers, network.learn_bias, [&](const Place& at, double) {
    if (++count > most_parameters) return;
    notes.add(std::exchange(label, "")).text = connection(at) +
                                               "g = " + term(step.passes[at.layer].delta[at.unit]) +
                                               "×" + term(input_of(at, step.x, step.passes)) +
                                               " = " + number(gradient_of(at, step.x, step.passes));
    if (!step.updates.empty()) update(step.updates[count - 1], notes);
  });
  if (count > most_parameters)
    notes.add().text = voice_.say("step.more_weights", count - most_parameters);
}

/// Goes on from the line that gives the gradient.
void LayerNarrator::update(const WeightChange& change, Notes& notes) const {
  const Optimizer& optimizer = model_.as<Network>()->optimizer;
  const auto exact = [](double value) { return shown(Decimal::shortest(value)); };
  const auto line = [&](const std::string& text) {
    notes.add().text = std::string(connection_width_, ' ') + text;
  };
  const auto moved = [&](const std::string& direction) {
    return "w = " + number(change.before) + " − " + exact(optimizer.rate) + "×" + direction +
           " = " + number(change.after);
  };
  const std::string g = term(change.gradient);
  const auto& [mean, square] = change.memory;
  if (optimizer.kind == Optimizer::Kind::sgd) {
    notes.last().remark = moved(g);
  } else if (optimizer.kind == Optimizer::Kind::momentum) {
    line("v = " + exact(optimizer.momentum) + "×" + term(change.remembered.mean) + " + " + g +
         " = " + number(mean));
    notes.last().remark = moved(term(mean));
  } else {
    const auto average = [&](double beta, double old, const std::string& fresh, double now) {
      return exact(beta) + "×" + term(old) + " + " + shown(1 - Decimal::shortest(beta)) + "×" +
             fresh + " = " + number(now);
    };
    line("m = " + average(optimizer.beta1, change.remembered.mean, g, mean));
    line("v = " + average(optimizer.beta2, change.remembered.square, g + "²", square));
    line(moved("(" + number(mean) + "/" + number(change.warm.mean) + ")/(√(" + number(square) +
               "/" + number(change.warm.square) + ") + ε)"));
  }
}

void LayerNarrator::tell(const EpochEnd& end, Notes& notes) const {
  const Language& say = voice_.say;
  const std::size_t rows = voice_.lesson.data.rows();
  if (!model_.learns()) {
    if (end.epoch == 1 || pace_ == Pace::stepping)
      notes.add().text = say("epoch.fixed", end.wrong, rows);
    return;
  }
  const std::size_t changes = last_epoch_ == end.epoch ? end.network_updates.size() : 0;
  for (std::size_t i = 0; i < std::min(changes, most_parameters); ++i) {
    const WeightChange& change = end.network_updates[i];
    notes.add(i == 0 ? say("label.update") : "").text =
        connection(change.at) + "Σg = " + number(change.gradient);
    update(change, notes);
  }
  if (changes > most_parameters)
    notes.add().text = say("step.more_weights", changes - most_parameters);
  notes.add(changes > 0 ? say("label.result") : "").text =
      voice_.lesson.data.labelled ? say("epoch.loss_and_wrong", number(*end.loss), end.wrong, rows)
                                  : say("epoch.loss", number(*end.loss));
}

}  // namespace perceptrace
