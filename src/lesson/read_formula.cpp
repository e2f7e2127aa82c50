// By recursive descent, with one function for each line of this grammar:
//
//   statement   [name =] sum
//   sum         product, then any number of + product or − product
//   product     signed, then any number of * signed or / signed
//   signed      − signed, or power
//   power       atom [^ signed]
//   atom        number, name, function(sum, …) or (sum)
#include "lesson/read_formula.hpp"

#include <map>

#include "lesson/formula_tokens.hpp"
#include "message/limits.hpp"
#include "number/literal.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

Words function_names() {
  Words names;
  for (int f = static_cast<int>(Operation::max); f <= static_cast<int>(Operation::sigmoid); ++f)
    names.emplace_back(name_of(static_cast<Operation>(f)));
  return names;
}

bool looks_like_a_place(const std::string& name) {
  return name.size() > 1 && name[0] == 'x' && name.find_first_not_of("0123456789", 1) == name.npos;
}

class FormulaReader {
  using Index = std::size_t;

 public:
  FormulaReader(const Field& formula, const Words& inputs, Naming naming)
      : field_(formula),
        inputs_(inputs),
        takes_places_(naming == Naming::or_by_place &&
                      std::none_of(inputs.begin(), inputs.end(), looks_like_a_place)),
        tokens_(tokens_of(formula.text())) {}

  Graph read() {
    std::optional<Index> last;
    while (next().type != Token::Type::end) {
      if (take(";")) continue;
      if (last && graph_.nodes[*last].name.empty()) fail(next(), message("formula.unnamed"));
      last = statement();
      if (next().type != Token::Type::end && !next().is(";")) expected("formula.operator");
    }
    if (!last) expected("formula.operand");
    name_the_rest();
    return std::move(graph_);
  }

 private:
  const Token& next() const { return tokens_[at_]; }
  bool take(std::string_view sign) {
    const bool is_there = next().is(sign);
    at_ += is_there ? 1 : 0;
    return is_there;
  }

  [[noreturn]] void fail(const Token& token, const Message& problem) const {
    field_.fail(at_column(field_.text(), token.at, problem));
  }
  [[noreturn]] void expected(std::string_view what) const {
    const bool lacks_times = at_ > 0 && tokens_[at_ - 1].type == Token::Type::number &&
                             (next().type == Token::Type::name || next().is("("));
    if (lacks_times) fail(next(), message("formula.lacks_times", shortened(tokens_[at_ - 1].text)));
    fail(next(), next().type == Token::Type::end
                     ? message("formula.ends_early", message(what))
                     : message("formula.unexpected", message(what), shortened(next().text)));
  }

  Index add(Graph::Node node) {
    if (graph_.nodes.size() == limits::formula_nodes)
      fail(next(), message("formula.too_many_nodes", limits::formula_nodes));
    for (const Index operand : node.operands) node.varies |= graph_.nodes[operand].varies;
    graph_.nodes.push_back(std::move(node));
    return graph_.nodes.size() - 1;
  }

  /// How many tokens "q =" or "f(x, y) =" takes here. None if the statement has no name.
  std::size_t heading_length() const {
    if (next().type != Token::Type::name) return 0;
    std::size_t end = at_ + 1;
    if (tokens_[end].is("(")) {
      do {
        ++end;
      } while (tokens_[end].type == Token::Type::name || tokens_[end].is(","));
      if (!tokens_[end++].is(")")) return 0;
    }
    return tokens_[end].is("=") ? end + 1 - at_ : 0;
  }

  /// Its value is always a new node, and the last so far.
  Index statement() {
    const Token& name = next();
    const bool has_name = heading_length() > 0;
    at_ += heading_length();
    Index value = sum();
    const Graph::Node& made = graph_.nodes[value];
    if (made.operands.empty() || !made.name.empty()) value = add({Operation::copy, {value}});
    graph_.nodes[value].varies = true;
    if (!has_name) return value;
    if (!named_.emplace(name.text, value).second)
      fail(name, message("formula.named_twice", shortened(name.text)));
    graph_.nodes[value].name = name.text;
    return value;
  }

  Index sum() {
    Index total = product();
    while (next().is("+") || next().is("-")) {
      const Operation operation = tokens_[at_++].is("+") ? Operation::add : Operation::subtract;
      total = add({operation, {total, product()}});
    }
    return total;
  }

  Index product() {
    Index total = signed_power();
    while (next().is("*") || next().is("/")) {
      const Operation operation = tokens_[at_++].is("*") ? Operation::multiply : Operation::divide;
      total = add({operation, {total, signed_power()}});
    }
    return total;
  }

  /// Every way down passes through here, so this is where the depth is counted.
  Index signed_power() {
    if (depth_ > limits::formula_depth)
      fail(next(), message("formula.too_deep", limits::formula_depth));
    ++depth_;
    const Index value = take("-") ? negated(signed_power()) : take("+") ? signed_power() : power();
    --depth_;
    return value;
  }

  Index negated(Index value) {
    Graph::Node& node = graph_.nodes[value];
    if (node.operation != Operation::number) return add({Operation::negate, {value}});
    node.number = -node.number;
    return value;
  }

  Index power() {
    const Index base = atom();
    if (take("^")) return add({Operation::power, {base, signed_power()}});
    const int raised = take("²") ? 2 : take("³") ? 3 : 0;
    return raised == 0 ? base : add({Operation::power, {base, add({.number = raised})}});
  }

  Index atom() {
    const Token& token = next();
    if (take("(")) {
      const Index inside = sum();
      if (!take(")")) expected("formula.bracket");
      return inside;
    }
    if (token.type == Token::Type::sign || token.type == Token::Type::end)
      expected("formula.operand");
    ++at_;
    if (token.type == Token::Type::name) return take("(") ? function(token) : variable(token);
    const Literal literal = read_literal(token.text);
    if (!literal) fail(token, message("formula.bad_number", shortened(token.text), max_digits));
    return add({.number = literal.value});
  }

  Index function(const Token& name) {
    const Words names = function_names();
    const auto known = std::find(names.begin(), names.end(), name.text == "ln" ? "log" : name.text);
    if (known == names.end()) {
      fail(name, named_.contains(name.text) || has(inputs_, name.text)
                     ? message("formula.no_times", shortened(name.text))
                     : message("formula.no_function", shortened(name.text),
                               suggestion(name.text, names)));
    }
    Graph::Node node{
        static_cast<Operation>(static_cast<int>(Operation::max) + (known - names.begin())),
        {sum()}};
    if (node.operation == Operation::max) {
      if (!take(",")) expected("formula.second_operand");
      node.operands.push_back(sum());
    }
    if (!take(")")) expected("formula.bracket");
    return add(std::move(node));
  }

  Index variable(const Token& name) {
    if (const auto known = named_.find(name.text); known != named_.end()) return known->second;
    auto input = static_cast<std::size_t>(std::find(inputs_.begin(), inputs_.end(), name.text) -
                                          inputs_.begin());
    for (std::size_t i = 0; takes_places_ && i < inputs_.size(); ++i) {
      if (name.text == "x" + std::to_string(i + 1)) input = i;
    }
    if (input == inputs_.size()) {
      fail(name, has(function_names(), name.text) ? message("formula.no_brackets", name.text)
                 : name.text == "e"
                     ? message("formula.no_e")
                     : message("formula.no_value", shortened(name.text), listed(inputs_)));
    }
    if (!named_.contains(inputs_[input])) {
      named_[inputs_[input]] = add(
          {.operation = Operation::input, .name = inputs_[input], .input = input, .varies = true});
    }
    return named_[inputs_[input]];
  }

  void name_the_rest() {
    const auto is_taken = [&](const std::string& name) {
      return named_.contains(name) || has(inputs_, name);
    };
    if (graph_.nodes.back().name.empty() && !is_taken("f")) graph_.nodes.back().name = "f";
    int count = 0;
    for (Graph::Node& node : graph_.nodes) {
      if (node.operands.empty() || !node.name.empty()) continue;
      node.has_own_name = false;
      do {
        node.name = "v" + std::to_string(++count);
      } while (is_taken(node.name));
    }
  }

  const Field& field_;
  const Words& inputs_;
  bool takes_places_;
  const std::vector<Token> tokens_;
  std::size_t at_ = 0;
  std::size_t depth_ = 0;
  Graph graph_;
  std::map<std::string, Index> named_;
};

}  // namespace

Graph read_formula(const Field& formula, const Words& inputs, Naming naming) {
  if (characters(formula.text()) > limits::formula_length)
    formula.fail(message("formula.too_long", limits::formula_length));
  return FormulaReader(formula, inputs, naming).read();
}

}  // namespace perceptrace
