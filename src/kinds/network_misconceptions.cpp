// The ways in which students get backpropagation wrong.
#include "kinds/misconceptions.hpp"
#include "kinds/network.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

/// δ = incoming × slope, for one unit.
struct Blame {
  Place at;
  Term incoming;
  Term slope;
  Term a;
  bool is_output;
};

class NetworkMisconceiver {
 public:
  NetworkMisconceiver(const NetworkPlan& plan, const Model& model)
      : plan_(plan), model_(model), all_(model) {}

  std::vector<Misconception> all() {
    about_the_sum();
    about_slopes();
    about_paths();
    about_the_loss();
    about_the_update();
    return all_.all();
  }

 private:
  Misconception& add_blame(std::string_view cause,
                           const std::function<void(Blame&, Method&)>& change) {
    const bool cancels = plan_.loss == Loss::cross_entropy;
    return all_.add(cause, Skill::backward, [change, cancels](Method& method) {
      for (const Slot slot : method.slots_of(symbol::delta)) {
        const Place at = method.quantities[slot].at;
        const bool is_output = at.layer + 1 == method.outputs.size();
        const Term whole = method.formula_of(slot);
        const bool has_slope = !is_output || !cancels;
        Blame blame{at, has_slope ? whole.left() : whole,
                    has_slope ? whole.right() : method.constant(1),
                    method.term(method.outputs[at.layer][at.unit]), is_output};
        change(blame, method);
        method.swap(slot, chain(blame.incoming, blame.slope));
      }
    });
  }

  void about_the_sum() {
    all_.add("bias-left-out", Skill::forward, [](Method& method) {
      for (const Slot slot : method.slots_of(symbol::z))
        method.swap(slot, method.formula_of(slot).left());
    });
  }

  void about_slopes() {
    const std::vector<Activation> functions = plan_.activations;
    // Each may be had in every layer, in the hidden ones alone, or at the outputs alone.
    for (const auto& [in_hidden, in_outputs] :
         {std::pair(true, true), {true, false}, {false, true}}) {
      const auto in_layers = [&, hidden = in_hidden, outputs = in_outputs](std::string_view cause,
                                                                           auto change) {
        add_blame(cause, [=](Blame& blame, Method& method) {
          if (blame.is_output ? outputs : hidden) change(blame, functions[blame.at.layer], method);
        });
      };
      in_layers("slope-left-out",
                [](Blame& blame, Activation, Method& method) { blame.slope = method.constant(1); });
      in_layers("slope-twice", [](Blame& blame, Activation f, Method&) {
        blame.slope = blame.slope * slope(f, blame.a);
      });
      in_layers("slope-twice", [](Blame& blame, Activation f, Method&) {
        if (f < Activation::relu) blame.slope = slope(f, activate(f, blame.a));
      });
    }
  }

  /// What comes back to a hidden unit along each wire that leaves it.
  Misconception& add_paths(std::string_view cause,
                           const std::function<Term(const Blame&, std::uint32_t fed, Term weight,
                                                    Term delta, Method&)>& path) {
    return add_blame(cause, [path, shape = model_.shape](Blame& blame, Method& method) {
      if (blame.is_output) return;
      Term sum = 0;
      for (const Slot slot : method.slots_of(symbol::delta)) {
        const Place fed = method.quantities[slot].at;
        if (fed.layer != blame.at.layer + 1) continue;
        const std::size_t weight = shape.first_of(fed.layer, fed.unit) + blame.at.unit;
        sum += path(blame, fed.unit, method.parameter(weight), method.term(slot), method);
      }
      blame.incoming = sum;
    });
  }

  void about_paths() {
    const Shape shape = model_.shape;
    if (shape.layers() == 1) return;
    if (!model_.in_batches && plan_.optimizer.descent == Descent::sgd) {
      add_paths("updated-weights", [rate = plan_.optimizer.rate](const Blame& blame, auto, Term w,
                                                                 Term delta, Method&) {
        return (w - rate * delta * blame.a) * delta;
      });
    }
    bool has_fan = false;
    bool has_square = false;
    for (std::size_t layer = 1; layer < shape.layers(); ++layer) {
      has_fan |= shape.units_in(layer) > 1;
      has_square |= shape.units_in(layer) > 1 && shape.units_in(layer) == shape.inputs_to(layer);
    }
    for (const int kept :
         has_fan ? std::vector{0, 1, 2} : std::vector<int>()) {  // first, own, last
      add_paths("one-path-only", [=](const Blame& blame, std::uint32_t fed, Term w, Term delta,
                                     Method&) {
        const auto last = static_cast<std::uint32_t>(shape.units_in(blame.at.layer + 1) - 1);
        const std::uint32_t only = kept == 0 ? 0 : kept == 1 ? std::min(blame.at.unit, last) : last;
        return w * delta * (fed == only ? 1 : 0);
      });
    }
    if (has_square) {
      add_paths("weights-transposed",
                [=](const Blame& blame, std::uint32_t fed, Term w, Term delta, Method& method) {
                  const std::size_t layer = blame.at.layer + 1;
                  if (shape.units_in(layer) != shape.inputs_to(layer)) return w * delta;
                  const std::size_t mirrored = shape.first_of(layer, blame.at.unit) + fed;
                  return method.parameter(mirrored) * delta;
                });
    }
    if (shape.inputs() > 1 && shape.units_in(0) == shape.inputs()) transpose_the_first_layer();
  }

  void transpose_the_first_layer() {
    all_.add("weights-transposed", Skill::forward, [shape = model_.shape](Method& method) {
      for (std::uint32_t unit = 0; unit < shape.units_in(0); ++unit) {
        Term z = method.parameter(shape.bias_of(0, unit));
        for (Slot input = 0; input < shape.inputs(); ++input)
          z = z + method.parameter(shape.first_of(0, input) + unit) * method.term(input);
        method.swap(method.slots_of(symbol::z)[unit], z);
      }
    });
  }

  void about_the_loss() {
    const auto times = [](double factor) {
      return [factor](Blame& blame, Method&) {
        if (blame.is_output) blame.incoming = blame.incoming * factor;
      };
    };
    const auto climb = [](Method& method) {
      for (const Change& change : method.changes) {
        const Term before = method.parameter(change.parameter);
        method.swap(change.after, before - (method.formula_of(change.after) - before));
      }
    };
    all_.add("gradient-sign", Skill::update, climb);
    add_blame("gradient-sign", times(-1));
    Misconception& both = add_blame("gradient-sign", times(-1));  // as some books have it
    both.then(climb);
    both.gravity = Misconception::Gravity::convention;

    if (plan_.loss == Loss::cross_entropy) return;
    const double factor = plan_.loss == Loss::half_squared ? 2 : 0.5;
    add_blame("factor-two", times(factor));
    Misconception& other_loss = add_blame("factor-two", times(factor));
    other_loss.then([factor](Method& method) {
      const Slot loss = method.slots_of(symbol::loss)[0];
      method.swap(loss, method.formula_of(loss) * factor);
    });
    other_loss.gravity = Misconception::Gravity::convention;
  }

  void about_the_update() {
    if (model_.learns_bias) {
      all_.add("bias-not-updated", Skill::update, [](Method& method) {
        hold_parameters(method, [](const Place& at) { return at.is_bias; });
      });
    }
    Misconception& never = all_.add("never-updates", Skill::update, [](Method& method) {
      hold_parameters(method, [](const Place&) { return true; });
    });
    never.gravity = Misconception::Gravity::no_work;
    all_.about_replaced_weights();
    if (plan_.optimizer.rate == 1 || plan_.optimizer.descent != Descent::sgd) return;
    all_.add("rate-left-out", Skill::update, [](Method& method) {
      for (const Change& change : method.changes) {
        const Term before = method.parameter(change.parameter);
        method.swap(change.after, before - method.term(change.gradient));
      }
    });
  }

  const NetworkPlan& plan_;
  const Model& model_;
  Misconceiver all_;
};

}  // namespace

std::vector<Misconception> network_misconceptions(const NetworkPlan& plan, const Model& model) {
  return NetworkMisconceiver(plan, model).all();
}

}  // namespace perceptrace
