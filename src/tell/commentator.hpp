// The remarks that teach. The narrator writes the arithmetic, and a kind of model may add these.
#pragma once

#include "format/notes.hpp"
#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// Whom the steps of all the models are told to.
struct Audience {
  Pace pace = Pace::reading;
  bool knows_why = false;  // Once is enough to say why a rule works.
};

/// A weight that a student got wrong in a quiz.
struct Guess {
  bool is_bias = false;
  Decimal before;
  Decimal right;
  Decimal given;
};

/// By itself it says only what is true of any model.
class Commentator {
 public:
  Commentator(const Voice& voice, const Model& model, Audience& audience)
      : voice_(voice), say_(voice.say), model_(model), audience_(audience) {}
  virtual ~Commentator() = default;

  /// May change the remark on the line that a quantity starts.
  virtual void remark(const Step& /*step*/, const Passage& /*passage*/, Slot /*line*/,
                      Note& /*note*/) {}
  /// The same for the one line of a step that is told in brief.
  virtual void remark_in_brief(const Step& /*step*/, Note& /*note*/) {}
  /// May add lines after a step's arithmetic.
  virtual void conclude(const Step& /*step*/, Notes& /*notes*/) {}
  /// Says how an epoch went, after any lines on its batch.
  virtual void sum_up(const EpochEnd& end, Notes& notes) const;
  /// The key of a sentence on where a student went wrong, if it can tell.
  virtual std::string_view reason(const Step& /*step*/, const Guess& /*guess*/) const { return ""; }

 protected:
  /// The line for sum_up() to fill in.
  std::string& result_line(Notes& notes) const {
    return notes.add(notes.empty() ? "" : say_("label.result")).text;
  }
  /// Mistakes are made during an epoch, while the weights change. Rows are wrong after it.
  std::string mistakes_in(const EpochEnd& end, std::string_view key) const;
  std::string rows_wrong(const EpochEnd& end) const;

  const Voice& voice_;
  const Language& say_;
  const Model& model_;
  Audience& audience_;
};

/// The model's own, or else the plain one.
std::shared_ptr<Commentator> commentator_of(const Voice& voice, const Model& model,
                                            Audience& audience);

}  // namespace perceptrace
