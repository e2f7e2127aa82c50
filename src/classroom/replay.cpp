#include "classroom/replay.hpp"

namespace perceptrace {

Pencil::Pencil(const Drill& drill, const Method& method, Arithmetic arithmetic)
    : drill_(drill), method_(method), working_(method, arithmetic), rate_(drill.learner.rate) {
  go_on_from(drill.learner.start);
}

Slot Pencil::slot_of(std::size_t cell) const {
  if (cell < first_weight_cell) return method_.columns[cell].plain;
  return method_.first_parameter() + static_cast<Slot>(cell - first_weight_cell);
}

StepCells Pencil::cells() const {
  StepCells all(first_weight_cell + method_.parameters());
  for (std::size_t cell = 0; cell < all.size(); ++cell)
    all[cell] = working_.values.exact(slot_of(cell));
  return all;
}

void Pencil::go_on_from(const Line& line) {
  for (std::size_t i = 0; i < line.weights.size(); ++i)
    overwrite(first_weight_cell + i, line.weights[i]);
  overwrite(first_weight_cell + line.weights.size(), line.bias);
}

void Pencil::begin_step() {
  const std::size_t row = drill_.visits[step_].row;
  for (std::size_t i = 0; i < drill_.rows[row].size(); ++i)
    working_.values.set(i, drill_.rows[row][i]);
  working_.values.set(method_.first_target(), drill_.targets[row]);
  working_.values.set(method_.first_extra(), rate_);
  next_ = method_.passages[0].first;
}

void Pencil::update() {
  if (method_.trigger == no_slot || working_.values.sign(method_.trigger) != 0) {
    working_.work_out(Due::on_update);
    working_.carry(Due::on_update);
  }
  if (!drill_.ends_epoch(step_)) return;
  working_.work_out(Due::at_batch_end);
  working_.carry(Due::at_batch_end);
  if (const auto& decay = drill_.learner.decay)
    rate_ = decay->after(drill_.visits[step_].epoch, rate_);
}

void Pencil::work_step() {
  begin_step();
  working_.work_out(Due::always);
  update();
  ++step_;
}

Decimal Pencil::next() {
  const Slot slot = slot_of(cell_);
  if (cell_ == 0) begin_step();
  if (cell_ == first_weight_cell) update();
  for (; next_ <= slot; ++next_) working_.work_out(next_);
  cell_ = (cell_ + 1) % (first_weight_cell + method_.parameters());
  if (cell_ == 0) ++step_;
  return working_.values.exact(slot);
}

StepCells Replay::next() {
  const Line& start = drill_.learner.start;
  if (misconception_.resets && step_ % drill_.rows.size() == 0) pencil.go_on_from(start);
  ++step_;
  const Line before = misconception_.lists_weights_before ? pencil.line() : Line();
  pencil.work_step();
  StepCells cells = pencil.cells();
  if (!misconception_.lists_weights_before) return cells;
  return cells_of(cells[z_cell], cells[y_cell], cells[error_cell], before);
}

}  // namespace perceptrace
