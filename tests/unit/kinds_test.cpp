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
    if (model.at_zero == AtZero::mistake) return;  // Its answer to a tie goes by the target.
    const Answer answer = model.answer(before, Numbers(lesson_.data.x.row(step.at.row)));
    REQUIRE(answer.outputs().real(0) == step.working.values.real(model.method().outputs.back()[0]));
  }

  void epoch(const EpochEnd& end) override {
    if (end.batch) expected_[end.model] = end.batch->parameters_after();
    REQUIRE((end.parameters == expected_[end.model]));
  }

  std::size_t steps = 0;

 private:
  const Lesson& lesson_;
  std::vector<Parameters> expected_;
};

/// Settings that try each of this kind's switches and choices.
Words changes_to(const KindEntry& kind, const std::string& model) {
  Words changes = {""};
  for (const Key& key : kind.keys) {
    const Words values = key.usual == "true" || key.usual == "false" ? Words{"true", "false"}
                         : key.name == "loss"                        ? Words{"squared"}
                                                                     : key.choices;
    for (const std::string& value : values) changes.push_back(model + "." + key.name + "=" + value);
  }
  return changes;
}

std::size_t audited_steps(const Draft& source, const std::string& change) {
  std::vector<Setting> settings = {parse_setting("epochs=2"), parse_setting("compare=null")};
  if (!change.empty()) settings.push_back(parse_setting(change));
  const Lesson lesson = read_lesson(source, settings);
  Auditor auditor(lesson);
  play(lesson, View(), auditor);
  return auditor.steps;
}

}  // namespace

TEST_CASE("every kind's formulas give the numbers that its player and its answerer give") {
  std::map<std::string, std::size_t> steps_by_kind;
  for (const CourseEntry& entry : course()) {
    const auto source = built_in_lesson(entry.name);
    for (const Json& model : source->document.find("models")->items) {
      const KindEntry& kind = *kind_of_entry(model);
      for (const std::string& change : changes_to(kind, model.find("name")->text)) {
        INFO(entry.name << " " << change);
        steps_by_kind[kind.name] += audited_steps(*source, change);
      }
    }
  }
  for (const KindEntry& kind : kinds()) CHECK(steps_by_kind[kind.name] > 0);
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
