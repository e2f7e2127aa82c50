// The misconceptions that the threshold kinds share. Each moves a weight by rate × push × input.
#pragma once

#include <deque>

#include "lesson/model.hpp"

namespace perceptrace {

/// What one correction is made of. A bias has no input, and nor has an α.
struct Parts {
  Term rate;
  Term push;
  Term input;
  Place at;
};

/// Gathers a model's misconceptions. Of the forms of one cause, the usual one comes first.
class Misconceiver {
 public:
  explicit Misconceiver(const Model& model) : model_(model) {}

  Misconception& add(std::string_view cause, Skill skill, std::function<void(Method&)> edit = {});
  /// One that changes the parts of each correction.
  Misconception& add_correction(std::string_view cause,
                                const std::function<void(Parts&, Method&)>& change);

  /// The bias left out of z, and a tie or the firing level got wrong. For a single neuron.
  void about_the_answer();
  void about_the_bias();
  void about_the_size(bool rate_is_one);
  void about_replaced_weights();
  /// Weights that are never changed, are replaced, or start again.
  void about_keeping_weights();

  std::vector<Misconception> all() const { return {all_.begin(), all_.end()}; }

 private:
  void about_ties();

  const Model& model_;
  std::deque<Misconception> all_;
};

/// Has each parameter's new value, for those that `applies` picks, be what it was.
void hold_parameters(Method& method, const std::function<bool(const Place&)>& applies);

}  // namespace perceptrace
