// A kind runs its rule twice: on Terms for the trace, and on numbers for speed. They must agree.
#include "catch.hpp"
#include "lesson/course.hpp"
#include "lesson/keys.hpp"
#include "lesson/options.hpp"
#include "lesson/read_lesson.hpp"
#include "message/language.hpp"
#include "trace/runner.hpp"

using namespace perceptrace;

namespace {

/// Follows the formulas alone, and holds the players and the answerers to them.
class Auditor final : public Sink {
 public:
  explicit Auditor(const Lesson& lesson) : lesson_(lesson) {
    for (const Model& model : lesson.models) expected_.push_back(model.start);
  }

  void step(const Step& step) override {
    const Model& model = lesson_.models[step.at.model];
    const Parameters before = step.working.parameters_before();
    REQUIRE((before == expected_[step.at.model]));
    expected_[step.at.model] = step.parameters_after(model);
    ++steps;
    const Method& method = model.method();
    if (method.trigger != no_slot)
      REQUIRE(step.updated == (step.working.values.sign(method.trigger) != 0));
    if (!model.has_weights()) audit_fractions(step.working);
    if (model.at_zero == AtZero::mistake) return;  // Its answer to a tie goes by the target.
    const Answer answer = model.answer(before, Numbers(lesson_.data.x.row(step.at.row)));
    REQUIRE(answer.outputs().real(0) == step.working.values.real(method.outputs.back()[0]));
    if (model.picks_class) REQUIRE(answer.winner == step.working.values.real(method.winner));
  }

  void epoch(const EpochEnd& end) override {
    if (end.batch) expected_[end.model] = end.batch->parameters_after();
    REQUIRE((end.parameters == expected_[end.model]));
  }

  std::size_t steps = 0;

 private:
  /// A graph's player works in fractions. Its formulas must give the same in doubles.
  static void audit_fractions(const Working& working) {
    Working again(working.method(), Arithmetic::doubles);
    for (Slot slot = 0; slot < working.method().first_extra(); ++slot)
      again.values.copy(slot, working.values, slot);
    again.work_out(Due::always);
    for (Slot slot = 0; slot < working.values.size(); ++slot)
      REQUIRE(again.values.real(slot) == Approx(working.values.real(slot)).margin(1e-12));
  }

  const Lesson& lesson_;
  std::vector<Parameters> expected_;
};

/// Settings that try each of this kind's switches and choices.
Words changes_to(const KindEntry& kind, const std::string& model) {
  Words changes = {""};
  for (const Key& key : kind.keys) {
    const Words values = key.usual == "true" || key.usual == "false" ? Words{"true", "false"}
                         : key.name == "loss"                        ? Words{"squared"}
                         : key.name == "margin" || key.name == "l2"  ? Words{"0.5"}
                                                                     : key.choices;
    for (const std::string& value : values) changes.push_back(model + "." + key.name + "=" + value);
  }
  return changes;
}

std::size_t audited_steps(const Draft& source, const std::string& change) try {
  std::vector<Setting> settings = {parse_setting("epochs=2"), parse_setting("compare=null")};
  if (change.ends_with("undecided")) settings.push_back(parse_setting("labels=-1,1"));
  if (!change.empty()) settings.push_back(parse_setting(change));
  const Lesson lesson = read_lesson(source, settings);
  Auditor auditor(lesson);
  play(lesson, View(), auditor);
  return auditor.steps;
} catch (const Error&) {
  return 0;  // This lesson cannot take the change. Another must.
}

}  // namespace

TEST_CASE("every kind's formulas give the numbers that its player and its answerer give") {
  std::map<std::string, std::size_t> steps_by_change;
  for (const CourseEntry& entry : course()) {
    const auto source = built_in_lesson(entry.name);
    for (const Json& model : source->document.find("models")->items) {
      const KindEntry& kind = *kind_of_entry(model);
      for (const std::string& change : changes_to(kind, model.find("name")->text)) {
        INFO(entry.name << " " << change);
        steps_by_change[kind.name + change.substr(std::min(change.find('.'), change.size()))] +=
            audited_steps(*source, change);
      }
    }
  }
  for (const KindEntry& kind : kinds()) {
    for (const std::string& change : changes_to(kind, "")) {
      INFO(kind.name << change);
      CHECK(steps_by_change[kind.name + change] > 0);
    }
  }
}

TEST_CASE("the formulas of every operation of a graph give what its fractions give") {
  const std::string formula =
      "a = x*y - x/y + -x; b = exp(a) + log(y) + sqrt(y) + y^x + x^3;"
      "f = sin(b)*cos(a) + tanh(x) + sigmoid(y)*relu(x) + max(x, y)";
  const Lesson lesson = read_lesson(
      built_in_lesson("two-paths").value(),
      {parse_setting("inputs=x,y"), parse_setting("data.rows=[[0.5, 3], [-1, 0.25], [2, 1]]"),
       parse_setting("formula=" + formula)});
  Auditor auditor(lesson);
  play(lesson, View(), auditor);
  CHECK(auditor.steps == 3);
}

TEST_CASE("each key that asks a learner's playground for a control has the words for it") {
  const Language say;
  for (const KindEntry& kind : kinds()) {
    for (const Key& key : kind.keys) {
      if (!kind.learns || key.drawer == Key::Drawer::none) continue;
      CHECK_NOTHROW(say("play." + key.name));
      for (const std::string& choice :
           key.drawer == Key::Drawer::conventions ? key.choices : Words())
        CHECK_NOTHROW(say("choice." + choice));
    }
  }
}
