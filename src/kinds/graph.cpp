#include "kinds/graph.hpp"

#include <deque>
#include <set>

#include "lesson/calculation.hpp"
#include "lesson/keys.hpp"
#include "lesson/read_formula.hpp"
#include "tell/commentator.hpp"
#include "tell/story.hpp"
#include "trace/player.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

/// The quantities of a node that has a name.
struct Named {
  std::size_t node;
  Symbol value;
  Symbol gradient;
  // Known once the method is written.
  Slot value_slot = no_slot;
  Slot gradient_slot = no_slot;
};

/// Works in fractions, which a Working cannot hold, so it fills in a step's quantities itself.
class GraphPlayer final : public Player {
 public:
  GraphPlayer(const Graph& graph, const std::vector<Named>& named, const Dataset& data)
      : graph_(graph), named_(named), data_(data) {}

  void write_givens(std::size_t row, Numbers& values) const override {
    for (std::size_t i = 0; i < data_.x.columns(); ++i) values.set(i, data_.x.at(row, i));
  }
  void meet(Step& /*step*/) override {}

  void work_out(Step& step) const override {
    const Calculation numbers(graph_, data_.x.row(step.at.row));
    Working& working = step.working;
    working.rounded.clear();
    const auto put = [&](Slot slot, const Real& number) {
      if (slot == no_slot) return;
      working.values.set(slot, number.decimal());
      if (number.ends()) return;
      working.rounded.resize(working.values.size());
      working.rounded[slot] = true;
    };
    for (const Named& each : named_) {
      put(each.value_slot, numbers.values[each.node]);
      put(each.gradient_slot, numbers.gradients[each.node].value);
    }
  }

  std::optional<Stop> end_epoch(std::int64_t /*epoch*/, std::int64_t /*mistakes*/) override {
    return std::nullopt;
  }
  void describe(EpochEnd& /*end*/) const override {}
  void describe(Result& /*result*/) const override {}

 private:
  const Graph& graph_;
  const std::vector<Named>& named_;
  const Dataset& data_;
};

class GraphCommentator final : public Commentator {
 public:
  GraphCommentator(const Graph& graph, const std::vector<Named>& named, const Voice& voice,
                   const Model& model, Audience& audience)
      : Commentator(voice, model, audience), graph_(graph), named_(named) {}

  void remark(const Step& step, const Passage& passage, Slot line, Note& note) override {
    if (row_ != step.at.row) numbers_.emplace(graph_, voice_.lesson.data.x.row(step.at.row));
    row_ = step.at.row;
    const std::size_t node = named_[step.working.method().quantities[line].at.unit].node;
    const bool is_backward = passage.phase == Phase::backward;
    const Real& number = is_backward ? numbers_->gradients[node].value : numbers_->values[node];
    Cells remarks;
    const std::string value = note.text.substr(note.text.rfind(" = "));
    if (note.text.ends_with(value + value)) note.text.resize(note.text.size() - value.size());
    if (!number.ends()) note.text.replace(note.text.rfind(" = "), 3, " ≈ ");
    constexpr std::size_t longest_fraction = 16;
    if (!number.ends() && number.is_exact() && number.fraction().size() <= longest_fraction)
      remarks.push_back(say_("graph.exactly", replaced(number.fraction(), "-", "−")));
    if (const std::string why = is_backward ? reason_for(node) : ""; !why.empty())
      remarks.push_back(why);
    note.remark = joined(remarks, say_("graph.remarks"));
  }

  void sum_up(const EpochEnd& /*end*/, Notes& /*notes*/) const override {}

 private:
  std::string reason_for(std::size_t node) {
    const std::vector<Route<Real>>& routes = numbers_->gradients[node].routes;
    const std::string name = printable(graph_.nodes[node].name);
    if (node + 1 == graph_.nodes.size()) return say_("graph.itself", name);
    if (routes.empty()) return say_("graph.unused", printable(graph_.nodes.back().name));
    if (routes.size() > 1) return say_("graph.used_often", name, routes.size());
    const Operation operation = graph_.nodes[routes[0].through].operation;
    constexpr std::array reasons = {"",
                                    "",
                                    "",
                                    "",
                                    "graph.add",
                                    "graph.subtract",
                                    "graph.multiply",
                                    "graph.divide",
                                    "graph.power",
                                    "graph.max",
                                    "graph.relu",
                                    "graph.exp",
                                    "graph.log",
                                    "graph.sqrt",
                                    "graph.sin",
                                    "graph.cos",
                                    "graph.tanh",
                                    "graph.sigmoid"};
    const bool is_fixed_power = operation == Operation::power &&
                                !graph_.nodes[graph_.nodes[routes[0].through].operands[1]].varies;
    const std::string_view key =
        is_fixed_power ? "graph.fixed_power" : reasons.at(static_cast<std::size_t>(operation));
    const bool is_new = explained_.insert(key).second || audience_.pace == Pace::stepping;
    return is_new && !key.empty() ? say_(key) : "";
  }

  const Graph& graph_;
  const std::vector<Named>& named_;
  std::optional<std::size_t> row_;
  std::optional<Calculation> numbers_;  // of that row
  std::set<std::string_view> explained_;
};

class GraphKind final : public Kind {
 public:
  GraphKind(Graph graph, std::string formula)
      : graph_(std::move(graph)), formula_(std::move(formula)) {
    const auto kept = [&](std::string text) -> std::string_view {
      return words_.emplace_back(std::move(text));
    };
    const std::string result = printable(graph_.nodes.back().name);
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
      const std::string& name = graph_.nodes[node].name;
      if (name.empty()) continue;
      named_.push_back({node,
                        {name, kept(printable(name))},
                        {kept(name + ".gradient"), kept("∂" + result + "/∂" + printable(name))}});
    }
  }

  Method write_method(const Model& model) const override {
    Method method(model.shape, Arithmetic::exact, model.shape.inputs(), 0);
    const Terms values = forward<Term>(graph_, [&](const Graph::Node& leaf) {
      return leaf.operation == Operation::input ? method.term(static_cast<Slot>(leaf.input))
                                                : method.constant(leaf.number);
    });
    name_values(values, method);
    name_gradients(backward(graph_, values, method.constant(1)), method);

    std::vector<Entry> value_members;
    std::vector<Entry> gradient_members;
    for (const Named& each : named_) {
      value_members.push_back({each.value.id, Entry::Form::number, {each.value_slot}});
      if (each.gradient_slot != no_slot)
        gradient_members.push_back({each.value.id, Entry::Form::number, {each.gradient_slot}});
    }
    method.entries.push_back({"values", Entry::Form::object, {}, {value_members}});
    method.entries.push_back({"gradients", Entry::Form::object, {}, {gradient_members}});
    method.outputs = {{named_.back().value_slot}};
    return method;
  }

  std::unique_ptr<Player> player(const Model& /*model*/, const Lesson& lesson) const override {
    return std::make_unique<GraphPlayer>(graph_, named_, lesson.data);
  }

  Answerer answerer(const Model& /*model*/, const Parameters& /*parameters*/) const override {
    return [this](const Numbers& x, Answer& answer) {
      const std::vector<Real> values = values_at(graph_, x.all_exact());
      answer.layers = {missing_value(graph_, values)
                           ? Numbers(std::vector<double>{NAN})
                           : Numbers(std::vector{values.back().decimal()})};
    };
  }

  std::optional<Json> stored(const Model& /*model*/, const Parameters& /*parameters*/,
                             bool /*is_result*/) const override {
    return Json::object();
  }
  std::optional<Parameters> restore(const Field& /*result*/, Model& /*model*/) const override {
    return Parameters();
  }

  std::vector<Definitions::Line> describe(const Voice& voice,
                                          const Model& /*model*/) const override {
    const Language& say = voice.say;
    const std::string result = printable(graph_.nodes.back().name);
    return {{"", say("graph.story", printable(replaced(formula_, "\n", "; ")))},
            {say("label.forward"), say("graph.forward", voice.lesson.shown_places)},
            {say("label.backward"), say("graph.backward", result)}};
  }

  Document after_run(const Voice& voice, const Result& /*result*/) const override {
    const Dataset& data = voice.lesson.data;
    std::vector<const Named*> inputs;
    for (const Named& each : named_) {
      if (graph_.nodes[each.node].operation == Operation::input) inputs.push_back(&each);
    }
    Table table = row_table(voice, std::min(data.rows(), listed_rows));
    table.head.emplace_back(named_.back().value.sign);
    for (const Named* input : inputs) table.head.emplace_back(input->gradient.sign);
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
      const Calculation numbers(graph_, data.x.row(row));
      table.rows[row].push_back(shown(voice, numbers.values.back()));
      for (const Named* input : inputs)
        table.rows[row].push_back(shown(voice, numbers.gradients[input->node].value));
    }
    Document document = {table};
    if (!inputs.empty()) append(document, check_by_nudging(voice, *inputs[0]));
    return document;
  }

  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<GraphCommentator>(graph_, named_, voice, model, audience);
  }

  std::vector<Misconception> misconceive(const Model& /*model*/) const override {
    return graph_misconceptions();
  }

  std::optional<Drawing> picture(const Voice& voice, const Model& /*model*/, std::size_t row,
                                 bool answered) const override {
    return graph_picture(voice, graph_, {graph_, voice.lesson.data.x.row(row)}, answered);
  }

 private:
  void name_values(const Terms& values, Method& method) const {
    method.begin({.label = message("label.forward"), .in_letters = true});
    for (std::uint32_t i = 0; i < named_.size(); ++i) {
      Named& each = named_[i];
      const Graph::Node& node = graph_.nodes[each.node];
      if (node.operation == Operation::input) {
        each.value_slot = static_cast<Slot>(node.input);
        method.quantities[each.value_slot].symbol = &each.value;
      } else {
        each.value_slot = method.name(values[each.node], each.value, Told::line, {0, i});
        method.columns.push_back({each.value_slot});
      }
    }
  }

  void name_gradients(const std::vector<Gradient<Term>>& gradients, Method& method) const {
    method.begin({.phase = Phase::backward,
                  .label = message("label.backward"),
                  .explanation = "graph.chain_rule",
                  .in_letters = true});
    const auto name = [&](bool of_inputs, std::uint32_t i) {
      Named& each = named_[i];
      const Graph::Node& node = graph_.nodes[each.node];
      if (!node.varies || (node.operation == Operation::input) != of_inputs) return;
      each.gradient_slot =
          method.name(gradients[each.node].value, each.gradient, Told::line, {0, i});
      method.columns.push_back({each.gradient_slot});
      if (of_inputs) method.input_gradients.push_back(each.gradient_slot);
    };
    for (auto i = static_cast<std::uint32_t>(named_.size()); i-- > 0;) name(false, i);
    for (std::uint32_t i = 0; i < named_.size(); ++i) name(true, i);
  }

  /// What a gradient means, shown on the first row with the largest nudge that bears it out.
  Document check_by_nudging(const Voice& voice, const Named& input) const {
    const std::vector<Decimal> start = voice.lesson.data.x.row(0);
    const Calculation before(graph_, start);
    const double slope = before.gradients[input.node].value.to_double();
    for (int places = 3; places <= 8; ++places) {
      const Decimal nudge = Decimal::power_of_ten(-places);
      std::vector<Decimal> row = start;
      row[graph_.nodes[input.node].input] += nudge;
      const std::vector<Real> after = values_at(graph_, row);
      if (missing_value(graph_, after)) continue;
      const double change = (after.back() - before.values.back()).to_double();
      if (!(std::abs(change / nudge.estimate() - slope) <=
            0.01 * (slope == 0 ? 1 : std::abs(slope))))
        continue;
      return {Paragraph{voice.say("graph.nudge", input.value.sign, named_.back().value.sign, nudge,
                                  voice.rounded(slope), voice.rounded(slope * nudge.estimate()),
                                  voice.rounded(change))}};
    }
    return {};  // at a corner, for one
  }

  Graph graph_;
  std::string formula_;
  std::deque<std::string> words_;  // that the symbols refer to
  mutable std::vector<Named> named_;
};

void read_graph(const ModelFields& fields, const Lesson& lesson, Random& /*random*/, Model& model) {
  const Field formula = fields.required("formula");
  Graph graph = read_formula(formula, lesson.inputs, Naming::by_name);
  for (std::size_t row = 0; row < lesson.data.rows(); ++row) {
    const std::vector<Real> values = values_at(graph, lesson.data.x.row(row));
    std::optional<Message> problem = missing_value(graph, values);
    if (!problem) problem = missing_slope(graph, backward(graph, values, Real(1)));
    if (!problem) continue;
    if (lesson.data.rows() == 1) formula.fail(*problem);
    formula.fail(message("error.at", message("place.row", lesson.data.number_of(row)), *problem));
  }
  model.shape = {{lesson.inputs.size()}};
  model.kind = std::make_shared<GraphKind>(std::move(graph), formula.text());
}

}  // namespace

Calculation::Calculation(const Graph& graph, const std::vector<Decimal>& row)
    : values(values_at(graph, row)), gradients(backward(graph, values, Real(1))) {}

std::string shown(const Voice& voice, const Real& number) {
  return number.ends() ? shown(number.decimal()) : voice.rounded(number.to_double());
}

KindEntry graph_kind() {
  return {.name = "graph",
          .usual_model_name = "graph",
          .about = "A formula as a computation graph: values forward, then gradients backward.",
          .keys = {{"formula", R"("q = x + y; f = q*z")",
                    "Required. Statements with ; between them. The last is the result.",
                    R"("type": "string")"}},
          .read = read_graph,
          .schema = R"("required": ["formula"])",
          .targets = [](const Json&) { return Targets::none; }};
}

}  // namespace perceptrace
