// The ways in which students get the multiclass perceptron wrong.
#include "kinds/misconceptions.hpp"
#include "kinds/multiclass.hpp"
#include "working/functions.hpp"

namespace perceptrace {

std::vector<Misconception> multiclass_misconceptions(const MulticlassPlan& plan,
                                                     const Model& model) {
  Misconceiver all(model);
  Misconception& tie = all.add("class-tie-rule", Skill::decide, [](Method& method) {
    Terms scores;
    for (const Slot slot : method.outputs[0]) scores.insert(scores.begin(), method.term(slot));
    method.swap(method.winner, method.constant(scores.size() - 1) - winner(scores));
  });
  tie.gravity = Misconception::Gravity::convention;
  tie.is_planted = false;

  const auto only = [&](std::string_view cause, int kept) {
    all.add_correction(cause, [kept](Parts& parts, Method&) {
      parts.push =
          by_signs(parts.push, parts.push, [&](int push, int) { return push == kept ? kept : 0; });
    });
  };
  only("rival-not-lowered", 1);
  only("true-class-not-raised", -1);
  all.add_correction("all-others-lowered", [](Parts& parts, Method&) {
    parts.push = by_signs(parts.push, parts.push, [](int push, int) { return push > 0 ? 1 : -1; });
  });
  all.add_correction("classes-swapped", [](Parts& parts, Method&) { parts.push = -parts.push; });
  all.about_the_bias();
  all.about_the_size(plan.rate == 1);
  all.about_keeping_weights();
  return all.all();
}

}  // namespace perceptrace
