// The textbook's table of a run: one row for each step, with the weights after it.
#pragma once

#include <functional>

#include "tell/voice.hpp"
#include "trace/events.hpp"

namespace perceptrace {

/// `plain` is for programs: the columns of docs/homework.md, and every exact digit. `handout` is
/// for people: it adds the changes and a fixed neuron's answer, and rounds a network's numbers.
enum class TableStyle { plain, handout };

/// Turns the events of one model into rows. Where the view has no steps, a row is an epoch.
class StepTable : public Sink {
 public:
  using Emit = std::function<void(const Cells&)>;
  StepTable(const Voice& voice, const View& view, std::size_t model, TableStyle style, Emit emit);

  Cells head() const;
  /// The column at which the forward pass ends and the weights begin.
  std::size_t first_change() const { return detail_ < Detail::epochs ? step_head().size() : 0; }
  /// The fixed neuron whose sum and answer stand in this table, if any.
  std::optional<std::size_t> beside() const { return beside_; }

  void step(const Step& step) override;
  void epoch(const EpochEnd& end) override;
  void finish(const Outcome& outcome) override;

 private:
  void choose_parameters();
  void choose_quantities();
  bool shows_changes() const;
  std::string word(const char* plain, const char* key) const;
  Cells step_head() const;
  Cells parameter_head(const std::string& prefix) const;
  void add_parameters(const Parameters& parameters);
  void add_update(const Working& working, bool moved);
  void add_summary(std::int64_t epoch, std::int64_t mistakes, std::size_t wrong,
                   std::optional<double> loss, const std::optional<Trial>& trial,
                   const Parameters& parameters);
  void put(const Decimal& value);
  void put(double value);
  void put(const Numbers& numbers, std::size_t index, const Place& at);
  void release();
  /// How many of a long list of columns a handout has room for.
  std::size_t room(std::size_t count) const {
    return style_ == TableStyle::handout && count > 12 ? 4 : count;
  }

  const Voice& voice_;
  const Model& model_;
  std::size_t index_;
  Detail detail_;
  TableStyle style_;
  Emit emit_;
  std::optional<std::size_t> beside_;
  std::vector<std::pair<Slot, bool>> quantities_;  // and whether each is a unit's
  std::vector<std::pair<std::size_t, Place>> parameters_;
  std::vector<const Change*> changes_;  // of each of those; null for one that is held
  Cells row_;  // held back until it is known whether a batch update belongs to it
  std::size_t parameters_at_ = 0;
  Visit held_;
};

/// The model whose table `--format csv` gives: the one shown, or else the first that learns.
std::size_t tabled_model(const Lesson& lesson);

}  // namespace perceptrace
