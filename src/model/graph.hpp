// A computation graph, and the chain rule on it. Each operation stands beside its local slopes.
//
//   forward    each node's value, from those of its operands
//   backward   each node's gradient: local slope × incoming gradient, summed over the nodes it
//   feeds
#pragma once

#include <cmath>
#include <string>
#include <vector>

#include "model/activation.hpp"
#include "number/real.hpp"

namespace perceptrace {

enum class Operation {
  input,
  number,
  copy,
  negate,
  add,
  subtract,
  multiply,
  divide,
  power,
  max,
  relu,
  exp,
  log,
  sqrt,
  sin,
  cos,
  tanh,
  sigmoid
};

struct Graph {
  struct Node {
    Operation operation = Operation::number;
    std::vector<std::size_t> operands;  // earlier nodes
    std::string name;                   // A number has none.
    Decimal number;
    std::size_t input = 0;     // its place in a row
    bool has_own_name = true;  // and not one like v1
    bool varies = false;       // whether it has a gradient, as all do that have to do with a name
  };

  std::vector<Node> nodes;  // The last is the result.
};

/// The functions of one operand that are seldom exact.
inline double function_of(Operation f, double a) {
  switch (f) {
    case Operation::exp: return std::exp(a);
    case Operation::log: return std::log(a);
    case Operation::sqrt: return std::sqrt(a);
    case Operation::sin: return std::sin(a);
    case Operation::cos: return std::cos(a);
    case Operation::tanh: return std::tanh(a);
    default: return activate(Activation::sigmoid, a);
  }
}

/// They are exact at 0, as log is at 1, and a root is where it can be.
inline Real function_of(Operation f, const Real& a) {
  Real rough = Real::about(function_of(f, a.to_double()));
  if (!rough.is_finite() || !a.is_exact()) return rough;
  const Real digits = rough.decimal();
  const Real miss = f == Operation::sqrt ? digits * digits - a : f == Operation::log ? a - 1 : a;
  return miss.sign() == 0 ? digits : rough;
}

// These have names so that Terms can have their own versions.
template <class Number>
Number one_if_above(const Number& a, const Number& b) {
  return a > b ? 1 : 0;
}
template <class Number>
Number one_if_at_least(const Number& a, const Number& b) {
  return b > a ? 0 : 1;
}
template <class Number>
Number larger(const Number& a, const Number& b) {
  return b > a ? b : a;
}
/// b·a^(b − 1), which is 0 for b = 0 even at a = 0.
inline Real power_slope(const Real& a, const Real& b) {
  return b.sign() == 0 ? 0 : b * pow(a, b - 1);
}
/// a^b × log a, given that power. Where a is 0 and b is positive, the power is 0 all around.
inline Real exponent_slope(const Real& a, const Real& power) {
  return a.sign() == 0 && power.sign() == 0 ? 0 : power * function_of(Operation::log, a);
}
inline Real chain(const Real& local_slope, const Real& incoming) { return local_slope * incoming; }

/// Where there is one operand, it is both a and b.
template <class Number>
Number value_of(Operation operation, const Number& a, const Number& b) {
  using std::pow;
  switch (operation) {
    case Operation::copy: return a;
    case Operation::negate: return -a;
    case Operation::add: return a + b;
    case Operation::subtract: return a - b;
    case Operation::multiply: return a * b;
    case Operation::divide: return a / b;
    case Operation::power: return pow(a, b);
    case Operation::max: return larger(a, b);
    case Operation::relu: return larger(Number(0), a);
    default: return function_of(operation, a);
  }
}

/// How fast the operation's value grows with a or, for `by_b`, with b. At a corner, max favours a
/// and relu is flat.
template <class Number>
Number local_slope(Operation operation, bool by_b, const Number& a, const Number& b,
                   const Number& value) {
  switch (operation) {
    case Operation::negate: return -1;
    case Operation::subtract: return by_b ? -1 : 1;
    case Operation::multiply: return by_b ? a : b;
    case Operation::divide: return by_b ? -a / (b * b) : 1 / b;
    case Operation::power: return by_b ? exponent_slope(a, value) : power_slope(a, b);
    case Operation::max: return by_b ? one_if_above(b, a) : one_if_at_least(a, b);
    case Operation::relu: return one_if_above(a, Number(0));
    case Operation::exp: return value;
    case Operation::log: return 1 / a;
    case Operation::sqrt: return 1 / (value + value);
    case Operation::sin: return function_of(Operation::cos, a);
    case Operation::cos: return -1 * function_of(Operation::sin, a);
    case Operation::tanh: return slope(Activation::tanh, value);
    case Operation::sigmoid: return slope(Activation::sigmoid, value);
    default: return 1;
  }
}

/// The value of every node. `leaf` gives that of an input or a number.
template <class Number>
std::vector<Number> forward(const Graph& graph, const auto& leaf) {
  std::vector<Number> values;
  values.reserve(graph.nodes.size());
  for (const Graph::Node& node : graph.nodes) {
    const std::vector<std::size_t>& from = node.operands;
    values.push_back(from.empty()
                         ? leaf(node)
                         : value_of(node.operation, values[from.front()], values[from.back()]));
  }
  return values;
}

/// One way in which a node reaches the result: through a node that it feeds.
template <class Number>
struct Route {
  std::size_t through;
  Number local_slope;
};

template <class Number>
struct Gradient {
  Number value = 0;
  std::vector<Route<Number>> routes;
};

/// ∂result/∂node for every node. `one` is the result's own.
template <class Number>
std::vector<Gradient<Number>> backward(const Graph& graph, const std::vector<Number>& values,
                                       const Number& one) {
  std::vector<Gradient<Number>> gradients(values.size());
  gradients.back().value = one;
  for (std::size_t fed = values.size(); fed-- > 0;) {
    const Graph::Node& node = graph.nodes[fed];
    const bool matters = fed + 1 == values.size() || !gradients[fed].routes.empty();
    for (std::size_t i = 0; matters && i < node.operands.size(); ++i) {
      if (!graph.nodes[node.operands[i]].varies) continue;
      const Number local = local_slope(node.operation, i == 1, values[node.operands.front()],
                                       values[node.operands.back()], values[fed]);
      Gradient<Number>& gradient = gradients[node.operands[i]];
      gradient.value += chain(local, gradients[fed].value);
      gradient.routes.push_back({fed, local});
    }
  }
  return gradients;
}

}  // namespace perceptrace
