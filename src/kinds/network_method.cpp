// Runs backpropagation on Terms, and names what comes out.
#include "kinds/layers.hpp"
#include "kinds/network.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

constexpr Symbol total_symbol{"total", "Σg"};
constexpr Symbol shares_symbol{"S", "S"};
constexpr Symbol m_symbol{"m", "m"};
constexpr Symbol v_symbol{"v", "v"};

class NetworkWriter {
 public:
  NetworkWriter(const NetworkPlan& plan, const Model& model)
      : plan_(plan),
        model_(model),
        method_(model.shape, Arithmetic::doubles),
        network_(network_of(plan, model,
                            method_.terms(method_.first_parameter(), method_.parameters()))) {}

  Method write() {
    const Optimizer<Term> optimizer = add_givens();
    const std::vector<Weight<Term>> before = weights();
    const Terms x = method_.terms(0, model_.shape.inputs());

    network_.forward(x);
    name_forward();
    name_backward(network_.backward(method_.terms(method_.first_target(), model_.shape.outputs())));
    network_.add_gradients(x);
    const std::vector<Weight<Term>> summed = weights();
    if (model_.in_batches) name_saved_gradients(summed);
    // A mini-batch ends within a step. An epoch's batch is worked apart, from the totals alone.
    if (model_.in_batches && plan_.batch_rows == 0) {
      for_each_weight(network_, [&](Weight<Term>& weight, std::size_t i) { weight = before[i]; });
    }
    if (plan_.reduce == Reduce::mean) network_.average_gradients(batch_rows_);
    network_.add_penalty();
    const std::vector<Weight<Term>> ready = weights();
    network_.update(optimizer);
    name_updates(ready, weights());
    return std::move(method_);
  }

 private:
  /// In the order in which the player writes them.
  Optimizer<Term> add_givens() {
    const Optimizer<double>& numbers = plan_.optimizer;
    const auto constant = [&](double value, const char* symbol = "") {
      return method_.constant(Decimal::shortest(value), symbol);
    };
    const Optimizer<Term> optimizer{
        numbers.descent,         constant(numbers.rate),  constant(numbers.momentum),
        constant(numbers.beta1), constant(numbers.beta2), constant(numbers.epsilon, "ε"),
        method_.given(),         method_.given()};
    batch_rows_ = method_.given();
    const Slot true_class = method_.slot_of(method_.given());
    if (model_.picks_class) method_.entries.back() = {"target", Entry::Form::number, {true_class}};
    if (plan_.l2 > 0) network_.l2 = constant(plan_.l2);
    for_each_weight(network_, [&](Weight<Term>& weight, std::size_t /*index*/) {
      if (model_.in_batches) {
        weight.gradient = method_.given();
        method_.totals.push_back(method_.slot_of(weight.gradient));
      }
      if (numbers.descent != Descent::sgd) weight.mean = method_.given();
      if (numbers.descent == Descent::adam) weight.square = method_.given();
    });
    return optimizer;
  }

  std::vector<Weight<Term>> weights() const {
    std::vector<Weight<Term>> all;
    for_each_weight(network_,
                    [&](const Weight<Term>& weight, std::size_t) { all.push_back(weight); });
    return all;
  }

  /// Visits the parameters that learn.
  void for_each_place(const std::function<void(const Place&, std::size_t)>& visit) const {
    const std::vector<Place> places = model_.shape.places();
    for (std::size_t i = 0; i < places.size(); ++i) {
      if (!places[i].is_bias || plan_.learns_bias[places[i].layer]) visit(places[i], i);
    }
  }

  void name_forward() {
    for (std::uint32_t layer = 0; layer < network_.layers.size(); ++layer) {
      const Network<Term>::Layer& own = network_.layers[layer];
      method_.begin(
          {.of = Passage::Of::units, .label = layer == 0 ? message("label.forward") : Message()});
      for (std::uint32_t unit = 0; unit < own.units.size(); ++unit) {
        method_.name(own.z[unit], symbol::z, Told::line, {layer, unit});
        if (own.f == Activation::softmax) continue;
        method_.outputs[layer].push_back(
            method_.name(own.a[unit], symbol::a, Told::aside, {layer, unit}));
      }
      if (own.f == Activation::softmax) name_shares(own.a, layer);
    }
    if (model_.picks_class)
      method_.winner = method_.name(winner(network_.layers.back().a), symbol::y);
  }

  /// No share of a softmax can be found before all of its z.
  void name_shares(const Terms& shares, std::uint32_t layer) {
    method_.begin({});
    method_.name(shares[0].argument(1), shares_symbol, Told::line);
    method_.begin({.of = Passage::Of::units});
    for (std::uint32_t unit = 0; unit < shares.size(); ++unit)
      method_.outputs[layer].push_back(
          method_.name(shares[unit], symbol::a, Told::line, {layer, unit}));
  }

  void name_backward(const Term& total) {
    method_.begin({Phase::compare, Due::always, Passage::Of::outputs, message("label.loss")});
    const bool is_softmax = plan_.activations.back() == Activation::softmax;
    if (is_softmax)
      method_.name(Term(method_.formulas, total.index_in(method_.formulas)).argument(0));
    const Slot loss = method_.name(total, symbol::loss, Told::bare_line);

    const auto layers = static_cast<std::uint32_t>(network_.layers.size());
    for (std::uint32_t from_end = 0; from_end < layers; ++from_end) {
      const std::uint32_t layer = layers - 1 - from_end;
      const bool slope_cancels = from_end == 0 && plan_.loss == Loss::cross_entropy;
      method_.begin({Phase::backward, Due::always, Passage::Of::units,
                     from_end == 0 ? message("label.backward") : Message(),
                     slope_cancels
                         ? (is_softmax ? "network.delta_softmax" : "network.delta_entropy")
                     : from_end == 0 ? "network.delta_output"
                     : from_end == 1 ? "network.delta_hidden"
                                     : ""});
      for (std::uint32_t unit = 0; unit < model_.shape.units_in(layer); ++unit) {
        Term delta = network_.layers[layer].delta[unit];
        if (slope_cancels && !is_softmax)
          delta = bracketed(method_.formula_of(method_.name(delta)));
        method_.name(delta, symbol::delta, Told::line, {layer, unit});
      }
    }

    list_units(method_, model_.shape, {&symbol::z, &symbol::a, &symbol::delta});
    if (model_.picks_class) method_.columns.push_back({method_.winner});
    method_.columns.push_back({loss});
    method_.entries.push_back({"loss", Entry::Form::number, {loss}});
  }

  void begin_gradients(std::string_view label) {
    method_.begin(
        {Phase::update, Due::on_update, Passage::Of::parameters, message(label),
         plan_.l2 > 0 && !model_.in_batches ? "network.gradient_l2" : "network.gradient"});
  }

  void name_saved_gradients(const std::vector<Weight<Term>>& summed) {
    begin_gradients("label.save");
    for_each_place([&](const Place& at, std::size_t i) {
      method_.name(summed[i].gradient.right(), symbol::gradient, Told::line, at);
      method_.name_next(method_.totals[i], summed[i].gradient, total_symbol,
                        plan_.batch_rows > 0 ? Told::aside : Told::never, at);
    });
  }

  void name_updates(const std::vector<Weight<Term>>& before,
                    const std::vector<Weight<Term>>& after) {
    if (model_.in_batches) {
      method_.begin(
          {Phase::update, Due::at_batch_end, Passage::Of::parameters, message("label.update")});
    } else {
      begin_gradients("label.update");
    }
    const Descent descent = plan_.optimizer.descent;
    const bool is_adam = descent == Descent::adam;
    for_each_place([&](const Place& at, std::size_t i) {
      const auto name_next = [&](Term Weight<Term>::*part, const Symbol& symbol, Told told) {
        return method_.name_next(method_.slot_of(before[i].*part), after[i].*part, symbol, told,
                                 at);
      };
      Change change{at, i};
      const bool is_just_the_total = method_.slot_of(before[i].gradient) != no_slot;
      change.gradient = method_.name(
          before[i].gradient, is_just_the_total ? total_symbol : symbol::gradient, Told::line, at);
      if (descent != Descent::sgd)
        name_next(&Weight<Term>::mean, is_adam ? m_symbol : v_symbol, Told::line_below);
      if (is_adam) name_next(&Weight<Term>::square, v_symbol, Told::line_below);
      change.delta = method_.name(-after[i].value.right(), symbol::change, Told::never, at);
      change.after =
          name_next(&Weight<Term>::value, symbol::w, is_adam ? Told::line_below : Told::aside);
      method_.changes.push_back(change);
    });
  }

  const NetworkPlan& plan_;
  const Model& model_;
  Method method_;
  Network<Term> network_;
  Term batch_rows_;
};

}  // namespace

Method network_method(const NetworkPlan& plan, const Model& model) {
  return NetworkWriter(plan, model).write();
}

}  // namespace perceptrace
