#include "exercise/pencil.hpp"

namespace perceptrace {

Habits::Habits(const Exercise& exercise, const std::vector<const Misconception*>& wrong) {
  for (const Misconception* each : wrong) {
    if (each->edit && !edited_) edited_ = exercise.examined().method();
    if (each->edit) each->edit(*edited_);
    course = std::max(course, each->course);
    in_doubles |= each->in_doubles;
    resets |= each->resets;
    defers |= each->defers;
    lists_weights_before |= each->lists_weights_before;
  }
}

Pencil::Pencil(const Exercise& exercise, const Habits& habits)
    : exercise_(exercise),
      habits_(habits),
      method_(habits.method() ? *habits.method() : exercise.examined().method()),
      working_(method_, habits.in_doubles || method_.needs_doubles() ? Arithmetic::doubles
                                                                     : Arithmetic::exact),
      is_carried_(method_.first_worked()),
      carried_(exercise.start),
      deferred_(habits.defers ? exercise.start.size() : 0) {
  for (const Quantity& quantity : method_.quantities) {
    if (quantity.replaces != no_slot) is_carried_[quantity.replaces] = true;
  }
  for (std::size_t box = exercise.first_parameter; box < exercise.boxes.size(); ++box)
    is_carried_[exercise.boxes[box].slot] = true;
}

bool Pencil::move_on() {
  const std::vector<Step>& steps = exercise_.steps;
  if (habits_.course == Misconception::Course::restarts) {
    visit_ = steps_ == 0 || updates() || exercise_.ends_epoch(visit_) ? 0 : visit_ + 1;
    return steps_ < steps.size();
  }
  if (steps_ > 0) ++visit_;
  const bool skips = habits_.course == Misconception::Course::skips_last_row;
  if (skips && visit_ < steps.size() && exercise_.ends_epoch(visit_)) ++visit_;
  return visit_ < steps.size();
}

bool Pencil::ends_epoch() const {
  if (habits_.course == Misconception::Course::restarts && updates_.value_or(false)) return true;
  const bool skips_next = habits_.course == Misconception::Course::skips_last_row;
  return exercise_.ends_epoch(std::min(visit_ + (skips_next ? 1 : 0), exercise_.steps.size() - 1));
}

bool Pencil::begin_step() {
  if (steps_ > 0) finish_update();
  if (!move_on()) return false;
  const Step& step = exercise_.steps[visit_];
  const bool starts_afresh = steps_ == 0 || (habits_.resets && step.at.turn == 0);
  for (Slot slot = 0; slot < is_carried_.size(); ++slot) {
    if (!is_carried_[slot]) working_.values.copy(slot, step.working.values, slot);
    if (is_carried_[slot] && starts_afresh)
      working_.values.copy(slot, exercise_.steps[0].working.values, slot);
  }
  if (steps_ > 0 && habits_.lists_weights_before) carried_ = before_;
  before_.clear();
  for (std::size_t box = exercise_.first_parameter; box < exercise_.boxes.size(); ++box)
    before_.push_back(value_in(exercise_.boxes[box].slot).value_or(0));
  if (!habits_.lists_weights_before) carried_ = before_;
  ++steps_;
  next_ = method_.first_worked();
  updates_.reset();
  is_finished_ = false;
  return true;
}

void Pencil::work_through(Slot last) {
  const bool ends_batch = exercise_.steps[visit_].ends_batch;
  for (const Passage& passage : method_.passages) {
    if (passage.end <= next_ || passage.first > last) continue;
    const bool is_due =
        passage.due == Due::always || (passage.due == Due::on_update ? updates() : ends_batch);
    for (next_ = std::max(next_, passage.first); next_ < passage.end && next_ <= last; ++next_) {
      if (is_due) working_.work_out(next_);
    }
  }
}

bool Pencil::updates() {
  if (updates_) return *updates_;
  if (method_.trigger != no_slot) work_through(method_.trigger);
  return updates_.emplace(method_.trigger == no_slot || working_.values.sign(method_.trigger) != 0);
}

void Pencil::finish_update() {
  if (std::exchange(is_finished_, true)) return;
  work_through(no_slot - 1);
  if (updates()) working_.carry(Due::on_update);
  const bool ends_batch = exercise_.steps[visit_].ends_batch;
  const bool ends_epoch = exercise_.ends_epoch(visit_);
  if (ends_epoch && !ends_batch) working_.work_out(Due::at_batch_end);
  if (ends_epoch || ends_batch) working_.carry(Due::at_batch_end);

  for (std::size_t i = 0; i < deferred_.size(); ++i) {
    const Slot slot = exercise_.boxes[exercise_.first_parameter + i].slot;
    deferred_[i] += value_in(slot).value_or(0) - before_[i];
    working_.values.set(slot, before_[i] + (ends_epoch ? std::exchange(deferred_[i], 0) : 0));
  }
}

std::optional<Decimal> Pencil::value_in(Slot slot) const {
  if (!working_.values.is_finite(slot)) return std::nullopt;
  return working_.values.exact(slot);
}

std::optional<Decimal> Pencil::work_out(std::size_t box) {
  const Box& own = exercise_.boxes[box];
  if (own.holds == Box::Holds::updates) return updates() ? 1 : 0;
  own.is_parameter() ? finish_update() : work_through(own.slot);
  if (own.is_parameter() && habits_.lists_weights_before)
    return before_[box - exercise_.first_parameter];
  return value_in(own.slot);
}

void Pencil::overwrite(std::size_t box, const Decimal& value) {
  const Box& own = exercise_.boxes[box];
  if (own.holds == Box::Holds::updates) {
    updates_ = value != 0 && updates();
  } else if (!own.is_parameter() || !habits_.lists_weights_before) {
    working_.values.set(own.slot, value);
  }
}

StepValues Pencil::work_step() {
  StepValues values;
  values.reserve(exercise_.boxes.size());
  while (values.size() < exercise_.boxes.size())
    values.push_back(work_out(values.size()).value_or(0));
  return values;
}

}  // namespace perceptrace
