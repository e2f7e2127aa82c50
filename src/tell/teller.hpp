// Tells the steps of one model, of any kind, by walking the quantities of its method.
#pragma once

#include "tell/commentator.hpp"
#include "tell/script.hpp"

namespace perceptrace {

class Teller {
 public:
  Teller(const Voice& voice, const Model& model, Audience& audience);

  void tell(const Step& step, Notes& notes);
  /// Returns the index of the line that says how the epoch went.
  std::size_t tell(const EpochEnd& end, Notes& notes);

 private:
  /// What a passage is told of. An epoch's batch has a working, but is no step.
  struct Matter {
    const Working& working;
    const Step* step = nullptr;
    bool explains = false;
    bool goes_on = false;  // under the label of the passage before
  };

  void tell_in_brief(const Step& step, Notes& notes);
  void tell_passage(std::size_t index, const Matter& matter, Notes& notes);
  /// Ahead of their lines, so that their equals signs can line up. Returns the widest's width.
  std::size_t write_formulas(const Script& script, const Working& working);
  void tell_outputs(const Script& script, const Working& working, Note& note);
  void tell_sequel(const Script::Sequel& sequel, const Script& script, const Working& working,
                   Notes& notes);
  void tell_decision(Slot answer, const Working& working, Note& note) const;
  void tell_band(const Decision& decision, Slot answer, const Working& working, Note& note) const;
  void judge(const Step& step, Note& note) const;
  bool is_tie(const Working& working) const;

  const Voice& voice_;
  const Model& model_;
  Audience& audience_;
  std::shared_ptr<Commentator> commentator_;
  PatternFiller filler_;
  std::vector<Script> scripts_;
  struct Formula {
    std::string text;
    std::size_t width = 0;
  };
  std::vector<Formula> formulas_;  // of the passage in hand

  /// Wording that nearly every step needs.
  struct {
    std::string above, below, above_zero, below_zero;
    std::string so_fires, so_rests, right, wrong, wrong_again, tie;
  } words_;

  std::int64_t first_epoch_ = 0;
  std::int64_t last_epoch_ = 0;
};

}  // namespace perceptrace
