#include "working/functions.hpp"

#include "model/softmax.hpp"
#include "number/line.hpp"

namespace perceptrace {
namespace {

Terms with_more(Terms first, std::span<const Term> more) {
  first.insert(first.end(), more.begin(), more.end());
  return first;
}

int class_number(double number) { return static_cast<int>(number); }
int class_number(const Decimal& number) { return static_cast<int>(number.estimate()); }

}  // namespace

Term winner(const Terms& scores) {
  return choice_among(scores, [](auto all) { return winner(std::vector(all.begin(), all.end())); });
}

void find_pushes(const Terms& scores, const Term& best, const Term& target, Rivals rivals,
                 Terms& push) {
  for (std::size_t each = 0; each < scores.size(); ++each) {
    push.push_back(choice_among(with_more({best, target}, scores), [each, rivals](auto numbers) {
      std::vector<int> all;
      find_pushes(std::vector(numbers.begin() + 2, numbers.end()), class_number(numbers[0]),
                  class_number(numbers[1]), rivals, all);
      return all[each];
    }));
  }
}

void softmax(const Terms& z, Terms& a) {
  Term total = 0;
  for (const Term& each : z) total += function_of(Operation::exp, each);
  for (std::size_t j = 0; j < z.size(); ++j) {
    a[j] = call("exp({0})/{1}", with_more({z[j], total}, z), [j](std::span<const double> numbers) {
      std::vector<double> shares(numbers.size() - 2);
      softmax(numbers.subspan(2), shares);
      return shares[j];
    });
  }
}

Term softmax_loss(std::span<const Term> targets, const Terms& z, const Terms& a) {
  const Term true_share = dot(Terms(targets.begin(), targets.end()), a);
  return call("−ln {0}", with_more(with_more({true_share}, targets), z),
              [size = z.size()](std::span<const double> numbers) {
                const double from_z =
                    softmax_loss(numbers.subspan(1, size), numbers.last(size), {});
                // They part only where a student has rounded the share, or got it wrong.
                const bool is_own_share = std::abs(std::exp(-from_z) - numbers[0]) < 1e-12;
                return is_own_share ? from_z : -std::log(numbers[0]);
              });
}

std::string_view name_of(Operation operation) {
  constexpr std::array names = {"max", "relu", "exp",  "log",    "sqrt",
                                "sin", "cos",  "tanh", "sigmoid"};
  if (operation < Operation::max) return "";
  return names.at(static_cast<std::size_t>(operation) - static_cast<std::size_t>(Operation::max));
}

Term function_of(Operation f, const Term& a) {
  return call(std::string(name_of(f)) + "({0})", {a},
              [f](auto numbers) { return function_of(f, numbers[0]); });
}

Term pow(const Term& a, const Term& b) {
  return call(b.fixed_value() == Decimal(2) ? "{0}²" : "{0}^{1}", {a, b},
              [](auto numbers) { return std::pow(numbers[0], numbers[1]); });
}

/// A person writes 3×x² for the slope of x³, and not 3×x^(3 − 1).
Term power_slope(const Term& a, const Term& b) {
  const std::optional<Decimal> exponent = b.fixed_value();
  if (!exponent) return b * pow(a, bracketed(b - 1));
  if (*exponent == 0 || *exponent == 1) return b;
  return b * (*exponent == 2 ? a : pow(a, b.constant(*exponent - 1)));
}

Term larger(const Term& a, const Term& b) {
  return call("max({0}, {1})", {a, b}, [](auto numbers) { return larger(numbers[0], numbers[1]); });
}

Term one_if_above(const Term& a, const Term& b) {
  return call("[{0} > {1}]", {a, b},
              [](auto numbers) { return one_if_above(numbers[0], numbers[1]); });
}

Term one_if_at_least(const Term& a, const Term& b) {
  return call("[{0} ≥ {1}]", {a, b},
              [](auto numbers) { return one_if_at_least(numbers[0], numbers[1]); });
}

}  // namespace perceptrace
