#include "kinds/multiclass.hpp"

#include <numeric>
#include "kinds/common_keys.hpp"
#include "kinds/keeping.hpp"
#include "kinds/layers.hpp"
#include "kinds/neuron_method.hpp"
#include "number/random.hpp"
#include "tell/commentator.hpp"
#include "tell/left_out.hpp"
#include "working/functions.hpp"

namespace perceptrace {
namespace {

constexpr Symbol score_symbol{"score", "", "term.score"};

class MulticlassCommentator final : public Commentator {
 public:
  using Commentator::Commentator;

  void remark(const Step& step, const Passage& passage, Slot line, Note& note) override {
    const Numbers& values = step.working.values;
    if (passage.phase == Phase::compare) {
      judge(step, note);
    } else if (passage.phase == Phase::update && line == passage.lines[0]) {
      note.remark =
          say_(values.sign(passage.only_if) > 0 ? "multiclass.gains" : "multiclass.loses");
    }
  }

  void conclude(const Step& step, Notes& notes) override {
    if (step.updated && !std::exchange(told_why_, true))
      notes.add(say_("label.why")).text =
          say_(model_.learns_bias ? "multiclass.why" : "multiclass.why_no_bias");
    if (step.pocketed) notes.add(say_("label.pocket")).text = say_("step.pocketed", *step.pocketed);
  }

  void sum_up(const EpochEnd& end, Notes& notes) const override {
    result_line(notes) =
        end.mistakes_since == 0
            ? say_("multiclass.clean")
            : say_("multiclass.epoch", mistakes_in(end, "epoch.mistakes"), rows_wrong(end));
    const bool has_room = std::max(model_.shape.inputs(), model_.shape.outputs()) <= Voice::many;
    const bool shows_steps =
        voice_.lesson.view.detail < Detail::epochs || audience_.pace == Pace::stepping;
    if (!has_room || !shows_steps || end.mistakes == 0) return;
    std::size_t number = 0;
    for (const Line& line : lines_of_classes(model_, end.parameters)) {
      notes.add().text =
          say_("error.at", voice_.class_name(number++),
               say_("term.parameters", tuple(line.weights), say_("term.bias"), line.bias));
    }
  }

 private:
  void judge(const Step& step, Note& note) const {
    const Method& method = step.working.method();
    const Numbers& values = step.working.values;
    const auto won = static_cast<std::size_t>(values.real(method.winner));
    const std::size_t own = voice_.lesson.data.class_of(step.at.row);
    const std::vector<Slot>& scores = method.outputs[0];
    const auto ties = [&](Slot score) { return values.exact(score) == values.exact(scores[won]); };
    note.text = say_(std::count_if(scores.begin(), scores.end(), ties) > 1 ? "multiclass.tie"
                                                                           : "multiclass.highest",
                     values.exact(scores[won]), voice_.answer_with(won));
    note.remark = !step.mistake ? say_("step.right_no_change")
                  : won == own  ? say_("multiclass.only_a_tie")
                                : say_("step.wrong_class", voice_.class_name(own));
  }

  bool told_why_ = false;
};

class MulticlassKind final : public Kind {
 public:
  explicit MulticlassKind(MulticlassPlan plan) : plan_(std::move(plan)) {}

  Method write_method(const Model& model) const override {
    const std::size_t inputs = model.shape.inputs();
    Method method(model.shape, Arithmetic::exact, inputs, 1);
    const Term rate = method.given();
    std::vector<TermNeuron> neurons;
    for (std::size_t unit = 0; unit < model.shape.outputs(); ++unit) {
      const auto first =
          static_cast<Slot>(method.first_parameter() + model.shape.first_of(0, unit));
      neurons.push_back(neuron_at(method, first, inputs));
    }
    Contest<Term, Term> contest;
    compete(neurons, method.terms(0, inputs), method.term(method.first_target()), rate,
            plan_.rivals, model.learns_bias, contest);

    method.begin({.of = Passage::Of::units, .label = message("label.forward")});
    for (std::uint32_t unit = 0; unit < neurons.size(); ++unit) {
      method.outputs[0].push_back(
          method.name(contest.scores[unit], score_symbol, Told::line, {0, unit}));
      method.columns.push_back({.plain = method.outputs[0].back(), .of_unit = true});
    }
    method.begin({Phase::compare, Due::always, Passage::Of::outputs, message("label.answer")});
    method.winner = method.name(contest.y, symbol::y, Told::bare_line);
    for (const Term& push : contest.push) method.name(push);
    method.trigger = method.name(dot(contest.push, contest.push));
    method.columns.push_back({method.winner});
    method.entries.push_back({"scores", Entry::Form::list, method.outputs[0]});
    method.entries.push_back({"y", Entry::Form::number, {method.winner}});
    for (std::uint32_t unit = 0; unit < neurons.size(); ++unit)
      name_update(method, model, unit, contest.push[unit], neurons[unit]);
    return method;
  }

  std::unique_ptr<Player> player(const Model& model, const Lesson& lesson) const override {
    return multiclass_player(plan_, model, lesson);
  }

  /// A picture's points come as doubles, and need no more.
  Answerer answerer(const Model& model, const Parameters& parameters) const override {
    return [lines = lines_of_classes(model, parameters), rough = parameters.all_real()](
               const Numbers& x, Answer& answer) {
      answer.layers.assign(1, Numbers(x.arithmetic(), lines.size()));
      for (std::size_t i = 0; i < lines.size(); ++i) {
        const double* w = &rough[i * (x.size() + 1)];
        x.is_exact()
            ? answer.layers[0].set(i, lines[i].z(x.decimals()))
            : answer.layers[0].set(
                  i, std::inner_product(w, w + x.size(), x.doubles().begin(), w[x.size()]));
      }
      pick_winner(answer);
    };
  }

  std::optional<std::vector<int>> sort_rows(const Model& model, const Mean& kept,
                                            const Matrix& x) const override {
    return winners(model, kept.sums, x);
  }

  std::optional<Json> stored(const Model& model, const Parameters& parameters,
                             bool /*is_result*/) const override {
    Json weights = Json::list();
    Json biases = Json::list();
    for (const Line& line : lines_of_classes(model, parameters)) {
      weights.items.push_back(Json::numbers(line.weights));
      biases.items.push_back(Json::number(line.bias));
    }
    return std::move(
        Json::object().set("weights", std::move(weights)).set("biases", std::move(biases)));
  }

  std::optional<Parameters> restore(const Field& result, Model& model) const override {
    Random unused(0);
    return Parameters(read_layer_start(result.member("weights"), result.member("biases"),
                                       model.shape.outputs(), model.shape.inputs(), unused));
  }

  std::vector<Definitions::Line> describe(const Voice& voice, const Model& model) const override {
    const Language& say = voice.say;
    std::vector<Definitions::Line> lines = {
        {"", say("multiclass.story", model.shape.outputs(), plan_.rate)},
        {say("label.forward"), say("multiclass.forward")},
        {say("label.update"),
         say("term.sentences",
             say(plan_.rivals == Rivals::best ? "multiclass.best" : "multiclass.all"),
             say(model.learns_bias ? "multiclass.biases" : "story.biases_held"))}};
    if (plan_.keep != Keep::last) lines.push_back(keeping_rule(voice, plan_.keep));
    return lines;
  }

  Document after_run(const Voice& voice, const Result& result) const override {
    const bool may_do_better = result.stop != Stop::converged && plan_.keep == Keep::last;
    if (!may_do_better || result.wrong_rows.empty()) return {};
    Document advice = advice_on_scale(voice);
    advice.emplace_back(Paragraph{voice.say("multiclass.unsettled", voice.model(result.model))});
    return advice;
  }

  StopRule stop_rule(const Lesson& lesson) const override {
    if (!lesson.early_stop) return {6, "story.stop_never"};
    return lesson.order != Order::reshuffle ? StopRule{4, "story.stop_cycle"}
                                            : StopRule{3, "story.stop_clean"};
  }

  std::shared_ptr<Commentator> commentator(const Voice& voice, const Model& model,
                                           Audience& audience) const override {
    return std::make_shared<MulticlassCommentator>(voice, model, audience);
  }

  std::vector<Misconception> misconceive(const Model& model) const override {
    return multiclass_misconceptions(plan_, model);
  }

 private:
  /// A class's lines are told only in a step that changes it.
  static void name_update(Method& method, const Model& model, std::uint32_t unit, const Term& push,
                          const TermNeuron& after) {
    method.begin({Phase::update, Due::on_update, Passage::Of::parameters, message("label.update"),
                  "", true});
    method.passages.back().only_if = method.slot_of(push);
    const auto inputs = static_cast<std::uint32_t>(after.weights.size());
    for (std::uint32_t input = 0; input < inputs + (model.learns_bias ? 1 : 0); ++input) {
      const Place at{0, unit, input, input == inputs};
      const Term& next = at.is_bias ? after.bias : after.weights[input];
      const std::size_t index = model.shape.first_of(0, unit) + input;
      const Slot delta = method.name(next.right(), symbol::change, Told::inside, at);
      method.changes.push_back(
          {at, index, delta,
           method.name_next(static_cast<Slot>(method.first_parameter() + index), next, symbol::w,
                            Told::bare_line, at)});
    }
  }

  MulticlassPlan plan_;
};

void read_multiclass(const ModelFields& fields, const Lesson& lesson, Random& random,
                     Model& model) {
  if (lesson.outputs.size() != 1)
    fields.object().fail(message("lesson.one_class_column", lesson.outputs.size()));
  model.picks_class = true;
  model.units = {output_names(lesson, model)};
  model.shape = {{lesson.inputs.size(), model.units[0].size()}};
  model.start = Parameters(read_layer_start(fields.value("weights"), fields.value("biases"),
                                            model.shape.outputs(), model.shape.inputs(), random));
  model.learns_bias = fields.flag("learn_bias");
  model.kind = std::make_shared<MulticlassKind>(MulticlassPlan{fields.value("rate").positive(),
                                                               fields.choice<Rivals>("rivals"),
                                                               fields.choice<Keep>("keep")});
}

}  // namespace

KindEntry multiclass_kind() {
  const std::string zero_or_draw = R"({"enum": ["zero", 0]}, {"$ref": "#/$defs/uniform"}])";
  return {
      .name = "multiclass",
      .usual_model_name = "learner",
      .about = "A perceptron with weights for each class. The highest score wins.",
      .keys = {{"weights", R"("zero")",
                "The starting weights: zero, a list for each class, or a draw.",
                R"("anyOf": [{"type": "array", "items": {"$ref": "#/$defs/numbers"}}, )" +
                    zero_or_draw},
               Key::list("biases", R"("zero")",
                         "The starting biases: zero, one for each class, or a draw.",
                         R"("anyOf": [{"$ref": "#/$defs/numbers"}, )" + zero_or_draw),
               keys::rate("1"),
               Key::choice("rivals", {"best", "all"},
                           "Which classes lose the row: the winner, or all that score at least as "
                           "high as the true one."),
               keys::learn_bias(),
               keys::keep()},
      .read = read_multiclass,
      .learns = true,
      .targets = [](const Json&) { return Targets::classes; },
      .summoned_by = "rivals"};
}

}  // namespace perceptrace
