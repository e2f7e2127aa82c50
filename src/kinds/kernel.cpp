#include "kinds/kernel.hpp"

#include "figure/wiring.hpp"
#include "kinds/common_keys.hpp"
#include "kinds/misconceptions.hpp"
#include "kinds/neuron.hpp"
#include "kinds/neuron_method.hpp"
#include "message/limits.hpp"
#include "tell/commentator.hpp"
#include "tell/left_out.hpp"
#include "trace/data_json.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

class KernelCommentator final : public Commentator {
 public:
  using Commentator::Commentator;

  void remark(const Step& step, const Passage& passage, Slot line, Note& note) override {
    const Place& at = step.working.method().quantities[line].at;
    if (passage.phase == Phase::update && !at.is_bias) note.remark = say_("kernel.counts");
    if (passage.phase == Phase::compare && !step.mistake)
      note.remark = say_("step.right_no_change");
  }

  void conclude(const Step& step, Notes& notes) override {
    if (step.updated && !std::exchange(told_why_, true))
      notes.add(say_("label.why")).text = say_("kernel.why");
  }

  void sum_up(const EpochEnd& end, Notes& notes) const override {
    if (end.mistakes_since > 0) return Commentator::sum_up(end, notes);
    result_line(notes) = say_("epoch.clean", voice_.parameters(model_, end.parameters));
  }

 private:
  bool told_why_ = false;
};

std::string kernel_formula(const Kernel& kernel, const std::string& product,
                           const std::string& distance) {
  if (kernel.gamma) return "exp(−" + shown(*kernel.gamma) + "×" + distance + ")";
  std::string base = kernel.constant == 0 ? product : product + " + " + shown(kernel.constant);
  if (kernel.degree == 1) return base;
  return "(" + base + ")" + (kernel.degree == 2 ? "²" : "^" + shown(kernel.degree));
}

class KernelKind final : public Kind {
 public:
  explicit KernelKind(KernelPlan plan) : plan_(std::move(plan)) {}

  Method write_method(const Model& model) const override {
    NeuronMethod step(model, model.is_rounded ? Arithmetic::doubles : Arithmetic::exact,
                      examples().x.columns());
    Method& method = step.method;
    const Term rate = method.given();
    Terms likeness;
    Terms own;
    std::vector<Slot> kernels;
    for (const int t : examples().t) {
      kernels.push_back(method.slot_of(method.given()));
      own.push_back(method.given());
      likeness.push_back(method.constant(t) * method.term(kernels.back()));
    }
    TermNeuron after = step.neuron;
    const auto [z, y, error, push] =
        learn_dual(after, likeness, own, step.target, rate, plan_.rule);

    method.entries.push_back({"kernels", Entry::Form::list, kernels});
    method.weighed = kernels;
    step.name_answer(z, y, error);
    method.passages[0].explanation = "kernel.terms";
    method.trigger = method.slot_of(error);
    step.name_update(after, own);
    return std::move(method);
  }

  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return kernel_player(plan_, model, lesson.data);
  }

  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    const Line dual = line_of(parameters);
    std::vector<std::pair<std::size_t, double>> support;  // rows, each with its α·t
    double doubt = 0;
    for (std::size_t j = 0; j < dual.weights.size(); ++j) {
      if (dual.weights[j] == 0) continue;
      support.emplace_back(j, dual.weights[j].estimate() * examples().t[j]);
      doubt += std::abs(support.back().second) * examples().doubt(examples().point(j));
    }
    return [this, &model, dual, support, doubt](const Numbers& x, Answer& answer) {
      const std::vector<double> point = x.all_real();
      const double bias = dual.bias.estimate();
      double sum = 0;
      for (const auto& [j, weight] : support) sum += weight * examples().estimate(j, point.data());
      answer.level = sum + bias;
      int side = sign(answer.level);
      // A picture's points come as doubles, and need no more.
      if (x.is_exact() &&
          !is_clear_of_zero(answer.level, bias, doubt * examples().doubt(point.data()),
                            support.size())) {
        Matrix row(x.size());
        for (const Decimal& cell : x.decimals()) row.append(cell);
        side = examples().side(dual, row, 0);
      }
      if (answer.layers.empty()) answer.layers.emplace_back(Arithmetic::exact, 1);
      answer.layers[0].set(0, step_function(side, model.at_zero, model.labels, model.labels.fire));
    };
  }

  /// A result has the rows whose α is not 0, since no answer can be given without them.
  std::optional<Json> stored(const Model& /*model*/, const Parameters& parameters,
                             bool is_result) const override {
    const Line dual = line_of(parameters);
    Json json = Json::object();
    json.set("alphas", Json::numbers(dual.weights)).set("bias", Json::number(dual.bias));
    if (kernel().is_linear()) json.set("weights", Json::numbers(primal(dual).weights));
    if (!is_result) return json;
    Json support = Json::list();
    for (std::size_t j = 0; j < dual.weights.size(); ++j) {
      if (dual.weights[j] == 0) continue;
      support.items.push_back(Json::object()
                                  .set("row", Json::number(j + 1))
                                  .set("alpha", Json::number(dual.weights[j]))
                                  .set("t", Json::number(examples().t[j]))
                                  .set("x", Json::numbers(examples().x.row(j))));
    }
    return std::move(json.set("support", std::move(support)));
  }

  std::optional<Parameters> restore(const Field& result, Model& model) const override {
    Line dual{{}, result.member("bias").number()};
    Matrix x(examples().x.columns());
    std::vector<int> t;
    for (const Field& row : result.member("support").items(0, limits::kernel_rows)) {
      dual.weights.push_back(row.member("alpha").number());
      t.push_back(row.member("t").number().sign());
      for (const Decimal& cell : exactly(x.columns(), row.member("x"))) x.append(cell);
    }
    model.shape.widths[0] = t.size();
    model.kind = std::make_shared<KernelKind>(KernelPlan{{kernel(), x, t}, plan_.rate, plan_.rule});
    return parameters_of(std::move(dual));
  }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    return {
        {"", say("kernel.story", plan_.rate)},
        {say("label.kernel"),
         say(kernel().gamma         ? "kernel.gaussian"
             : kernel().is_linear() ? "kernel.linear"
                                    : "kernel.polynomial",
             kernel_formula(kernel(), "a·b", "‖a − b‖²"), voice.lesson.shown_places)},
        firing_rule(voice, model, say("kernel.z")),
        {say("label.update"), say(model.learns_bias ? "kernel.update" : "kernel.update_no_bias")}};
  }

  Document before_run(const Voice& voice, const Model& model) const override {
    constexpr std::size_t most_shown = 12;
    const Dataset& data = voice.lesson.data;
    const std::size_t size = std::min(data.rows(), data.rows() > most_shown ? 5 : most_shown);
    Table gram{{voice.say("term.row"), "t"}};
    for (std::size_t j = 0; j < size; ++j) {
      gram.head.push_back(shown(data.number_of(j)));
      Cells& line = gram.rows.emplace_back(Cells{shown(data.number_of(j)), shown(examples().t[j])});
      for (std::size_t row = 0; row < size; ++row) line.push_back(entry(voice, j, row));
    }
    const std::size_t other = std::min<std::size_t>(1, size - 1);
    const std::vector<Decimal> a = data.x.row(0);
    const std::vector<Decimal> b = data.x.row(other);
    std::string products;
    append_products(products, a, b);
    std::string squares;
    append_list(squares, a.size(), " + ",
                [&](std::size_t i) { squares += operand(a[i] - b[i]) + "²"; });
    const std::string worked =
        kernel_formula(kernel(), products, "(" + squares + ")") + " = " + entry(voice, 0, other);
    return {
        Paragraph{voice.say(size < data.rows() ? "kernel.gram_corner" : "kernel.gram",
                            voice.model(model), data.number_of(0), data.number_of(other), worked)},
        gram};
  }

  Document after_run(const Voice& voice, const Result& result) const override {
    const Line dual = line_of(result.parameters);
    Cells rows;
    Cells terms;
    for (std::size_t j = 0; j < dual.weights.size(); ++j) {
      if (dual.weights[j] == 0) continue;
      rows.push_back(shown(voice.lesson.data.number_of(j)));
      terms.push_back(shown(dual.weights[j]) + "×" + operand(examples().t[j]) + "×" +
                      tuple(examples().x.row(j)));
    }
    if (rows.empty()) return {};
    Document document = {Paragraph{voice.say(
        rows.size() == dual.weights.size() ? "kernel.all_support" : "kernel.support",
        voice.model(result.model), rows.size(), dual.weights.size(), voice.say.list(rows))}};
    if (kernel().gamma) append(document, advice_on_scale(voice));
    if (!kernel().is_linear()) return document;
    std::string sum;
    append_list(sum, terms.size(), " + ", [&](std::size_t i) { sum += terms[i]; });
    document.emplace_back(Paragraph{voice.say("kernel.primal", sum, tuple(primal(dual).weights),
                                              voice.boundary(primal(dual), Wording::bias))});
    return document;
  }

  StopRule stop_rule(const Lesson& lesson) const override {
    return lesson.early_stop ? StopRule{3, "story.stop_clean"} : StopRule{6, "story.stop_never"};
  }

  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<KernelCommentator>(voice, model, audience);
  }

  std::vector<Misconception> misconceive(const Model& model) const override {
    Misconceiver all(model);
    all.about_the_answer();
    all.add("sum-without-labels", Skill::forward, [](Method& method) {
      const Terms alphas = method.terms(method.first_parameter(), method.weighed.size());
      Term sum = 0;
      for (std::size_t j = 0; j < alphas.size(); ++j)
        sum += alphas[j] * method.term(method.weighed[j]);
      method.swap(method.slots_of(symbol::sum)[0], sum);
    });
    all.add_correction("alpha-signed", [](Parts& parts, Method& method) {
      if (!parts.at.is_bias) parts.push = parts.push * sign(method.term(method.trigger));
    });
    all.about_the_bias();
    all.about_the_size(plan_.rate == 1);
    all.about_keeping_weights();
    return all.all();
  }

  /// A row's wire carries α×t.
  void draw(const Voice& /*voice*/, Wiring& wiring) const override {
    std::vector<Wiring::Wire>& wires = wiring.columns[1][0].wires;
    for (std::size_t j = 0; j < wires.size(); ++j) {
      if (examples().t[j] > 0) continue;
      wires[j].weight = -wires[j].weight;
      wires[j].label += "×(−1)";
      if (!wires[j].change.empty()) wires[j].change += "×(−1)";
    }
  }

 private:
  const Examples& examples() const { return plan_.examples; }
  const Kernel& kernel() const { return plan_.examples.kernel; }

  std::string entry(const Voice& voice, std::size_t j, std::size_t row) const {
    return kernel().gamma ? voice.rounded(examples().between<double>(j, examples().x, row))
                          : shown(examples().between<Decimal>(j, examples().x, row));
  }

  /// w = Σ αⱼ·tⱼ·xⱼ
  Line primal(const Line& dual) const {
    Line line{std::vector<Decimal>(examples().x.columns()), dual.bias};
    for (std::size_t j = 0; j < dual.weights.size(); ++j) {
      if (dual.weights[j] != 0)
        examples().x.add_row_to(line.weights, dual.weights[j] * examples().t[j], j);
    }
    return line;
  }

  KernelPlan plan_;
};

Kernel read_kernel_function(const Field& field) {
  Kernel kernel;
  if (field.json().text == "linear") return kernel;
  if (!field.is(Json::Type::object)) field.wanted(message("field.kernel"));
  const Fields fields(field, {"degree", "constant", "gamma"});
  if (const auto gamma = fields.optional("gamma")) {
    if (fields.optional("degree") || fields.optional("constant"))
      field.fail(message("lesson.two_kernels"));
    kernel.gamma = gamma->positive();
    return kernel;
  }
  constexpr int highest_degree = 20;
  kernel.degree = static_cast<int>(fields.whole("degree", 2, 1, highest_degree));
  const Field constant = fields.value_or("constant", Json::number(1));
  kernel.constant = constant.number();
  if (kernel.constant < 0) constant.wanted(message("field.not_negative"));
  return kernel;
}

void read_kernel(const ModelFields& fields, const Lesson& lesson, Random& /*random*/,
                 Model& model) {
  const Dataset& data = lesson.data;
  if (lesson.outputs.size() != 1)
    fields.object().fail(message("lesson.one_output", lesson.outputs.size()));
  if (data.rows() > limits::kernel_rows)
    fields.object().fail(message("lesson.kernel_rows", data.rows(), limits::kernel_rows));
  const Kernel kernel = read_kernel_function(fields.value("kernel"));
  model.weighs_rows = true;
  model.is_rounded = kernel.gamma.has_value();
  model.shape = {{data.rows(), 1}};
  model.start = Parameters(Arithmetic::exact, data.rows() + 1);
  model.at_zero = read_at_zero(fields, lesson);
  model.learns_bias = fields.flag("learn_bias");
  std::vector<int> t;
  for (const int label : data.classes) t.push_back(label > 0 ? 1 : -1);
  model.kind = std::make_shared<KernelKind>(
      KernelPlan{{kernel, data.rows() > 0 ? data.x : Matrix(lesson.inputs.size()), t},
                 fields.value("rate").positive(),
                 {lesson.labels, model.at_zero, Update::target, model.learns_bias}});
}

}  // namespace

KindEntry kernel_kind() {
  return {.name = "kernel",
          .usual_model_name = "learner",
          .about = "The perceptron in its dual form, with a weight α for each row and a kernel.",
          .keys = {{"kernel", R"("linear")",
                    "How two rows are compared: linear, polynomial by its degree and constant, or "
                    "Gaussian by its gamma.",
                    R"("$ref": "#/$defs/kernel_function")"},
                   keys::rate("1"),
                   Key::choice("at_zero", {"mistake", "fire", "rest", "undecided"},
                               "What it does when z is 0. With mistake, a tie is always wrong."),
                   keys::learn_bias()},
          .read = read_kernel,
          .learns = true,
          .summoned_by = "kernel"};
}

}  // namespace perceptrace
