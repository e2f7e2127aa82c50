#include "kinds/neuron_method.hpp"

namespace perceptrace {
namespace {

Passage update_passage(Due due, std::string_view label) {
  return {Phase::update, due, Passage::Of::parameters, message(label), "", due == Due::on_update};
}

}  // namespace

TermNeuron neuron_at(Method& method, Slot first, std::size_t inputs) {
  return {method.terms(first, inputs), method.term(first + static_cast<Slot>(inputs))};
}

Decision name_weighing(Method& method, const Term& z, Wording wording, Told told, Place at) {
  const bool threshold = wording == Wording::threshold;
  Decision decision;
  method.name(z.left(), symbol::sum, threshold ? told : Told::inside, at);
  decision.z = method.name(z, symbol::z, threshold ? Told::never : told, at);
  if (threshold) decision.threshold = method.name(-z.right());
  return decision;
}

NeuronMethod::NeuronMethod(const Model& model, Arithmetic arithmetic, std::size_t inputs)
    : method(model.shape, arithmetic, inputs, 1),
      x(method.terms(0, inputs)),
      target(method.term(method.first_target())),
      neuron(neuron_at(method, method.first_parameter(), model.shape.inputs())),
      model_(model) {}

TermNeuron NeuronMethod::add_totals() {
  while (method.totals.size() < method.parameters())
    method.totals.push_back(method.slot_of(method.given()));
  return neuron_at(method, method.totals[0], x.size());
}

void NeuronMethod::name_answer(const Term& z, const Term& y, const Term& error, const Term* veto) {
  method.begin({.label = message("label.forward")});
  std::vector<Slot> products;
  for (const Term& product : z.left().summands())
    products.push_back(method.name(product, symbol::none, Told::inside));
  Decision decision = name_weighing(method, z, model_.wording, Told::line);
  threshold_ = decision.threshold;
  if (veto != nullptr) decision.veto = method.name(*veto);
  const Slot answer = method.name(y, symbol::y, Told::decision);
  method.decisions = {{answer, decision}};
  method.outputs = {{answer}};

  method.begin({Phase::compare, Due::always, Passage::Of::outputs, message("label.error")});
  const Slot miss = method.name(error, symbol::error, Told::bare_line);

  // Beside a threshold, the sum says more than z does.
  const Slot sum = method.slot_of(z.left());
  const Slot level = model_.learns ? decision.z : sum;
  method.columns = {{level, threshold_ != no_slot ? sum : level}, {answer}, {miss}};

  using Form = Entry::Form;
  std::vector<Entry>& entries = method.entries;
  entries.push_back({model_.weighs_rows ? "alphas" : "weights", Form::list,
                     slots_from(method.first_parameter(), neuron.weights.size())});
  entries.push_back({"bias", Form::number, {method.slot_of(neuron.bias)}});
  entries.push_back({"terms", Form::list, products});
  entries.push_back({"sum", Form::number, {sum}});
  entries.push_back({"z", Form::number, {decision.z}});
  if (veto != nullptr) entries.push_back({"vetoed", Form::flag, {decision.veto}});
  entries.push_back({"y", Form::number, {answer}});
  entries.push_back({"error", Form::number, {miss}});
}

std::vector<std::pair<Term, Place>> NeuronMethod::changed(const TermNeuron& after) {
  std::vector<std::pair<Term, Place>> all;
  for (const Place& at : model_.shape.places()) {
    const Term& next = at.is_bias ? after.bias : after.weights[at.input];
    const bool is_a_given = method.slot_of(next) != no_slot;
    if (!is_a_given) all.emplace_back(next, at);
  }
  return all;
}

void NeuronMethod::name_update(const TermNeuron& after, const Terms& only_if) {
  method.begin(update_passage(Due::on_update, "label.update"));
  method.name(after.weights[0].right().left(), symbol::none, Told::inside);  // what all share
  for (const auto& [next, at] : changed(after)) {
    if (!only_if.empty()) {
      method.begin(update_passage(Due::on_update, "label.update"));
      if (!at.is_bias) method.passages.back().only_if = method.slot_of(only_if[at.input]);
    }
    const Slot delta = method.name(next.right(), symbol::change, Told::inside, at);
    const Told told = is_threshold(at) ? Told::never : Told::bare_line;
    method.changes.push_back(
        {at, at.input, delta, method.name_next(parameter(at), next, symbol::w, told, at)});
    if (is_threshold(at))
      method.name(method.term(threshold_) - next.right(), symbol::none, Told::bare_line, at);
  }
}

void NeuronMethod::name_batch(const TermNeuron& totals) {
  const std::vector<std::pair<Term, Place>> saved = changed(totals);
  method.begin(update_passage(Due::on_update, "label.save"));
  for (const auto& [next, at] : saved) {
    method.name(next.right(), symbol::change, is_threshold(at) ? Told::inside : Told::bare_line,
                at);
    if (is_threshold(at)) method.name(-next.right(), symbol::none, Told::bare_line, at);
    method.name_next(method.totals[at.input], next);
  }

  method.begin(update_passage(Due::at_batch_end, "label.update"));
  for (const auto& [next, at] : saved) {
    const Slot total = method.totals[at.input];
    const Term before = method.term(parameter(at));
    const Told told = is_threshold(at) ? Told::never : Told::bare_line;
    method.changes.push_back(
        {at, at.input, total,
         method.name_next(parameter(at), before + method.term(total), symbol::w, told, at)});
    if (!is_threshold(at)) continue;
    const Term threshold = method.term(method.name(-before));
    const Term change = method.term(method.name(-method.term(total)));
    method.name(threshold + change, symbol::none, Told::bare_line, at);
  }
}

}  // namespace perceptrace
