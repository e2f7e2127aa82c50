// A run kept in memory as frames, for whatever steps back and forth through it.
#pragma once

#include "tell/narrator.hpp"

namespace perceptrace {

/// One row meeting every model, or an epoch whose steps are not shown. The first is the start.
struct Frame {
  struct Part {
    std::optional<Step> step;
    std::shared_ptr<const Parameters> before;
    std::shared_ptr<const Parameters> after;  // the same object, where nothing changed
    Notes notes;
    Notes epoch_notes;       // where the epoch ends here
    std::int64_t as_of = 0;  // the epoch of its latest event
  };

  Cells heading;  // in parts
  std::int64_t epoch = 0;
  double time = 0;  // in epochs
  std::optional<std::size_t> row;
  bool mistake = false;  // by a learner or, where nothing learns, by any model
  bool ends_epoch = false;
  std::vector<Part> parts;  // by model

  /// What the author says on its step, and on the epoch that it ends.
  Cells sayings(const Voice& voice) const;
  /// The model that a student is asked about: the first learner with a step, or the first model.
  std::optional<std::size_t> examined(const Lesson& lesson) const;
};

class Recording : public Sink {
 public:
  explicit Recording(const Voice& voice);

  void step(const Step& step) override;
  void epoch(const EpochEnd& end) override;
  void finish(const Outcome& outcome) override;

  const std::vector<Frame>& frames() const { return frames_; }
  const Outcome& outcome() const { return outcome_; }

 private:
  Frame& new_frame(std::int64_t epoch);

  const Voice& voice_;
  Narrator narrator_;
  std::vector<Frame> frames_;
  std::size_t visits_ = 0;  // shown in this epoch
  std::size_t turn_ = 0;    // of the last of them
  Outcome outcome_;
};

/// The most frames of this lesson that fit in a few hundred megabytes.
std::int64_t recording_capacity(const Lesson& lesson);

/// The lesson's own view or, where that has more than `most` frames, the fullest one that has not.
View fitting_view(const Lesson& lesson, std::int64_t most);

/// Refuses a view with more than `most` frames, and names the detail that would fit.
void require_fit(const Lesson& lesson, const View& view, std::int64_t most, const Message& what);

}  // namespace perceptrace
