#include "lesson/targets.hpp"

#include "message/limits.hpp"

namespace perceptrace {
namespace {

/// The first row that has a target which is no label, or the other way of writing "rest".
std::optional<std::size_t> first_unlabelled(const Matrix& targets, int& rest) {
  bool seen_rest = false;
  for (std::size_t row = 0; row < targets.rows(); ++row) {
    for (std::size_t i = 0; i < targets.columns(); ++i) {
      const Decimal target = targets.at(row, i);
      if (target == 1) continue;
      if (!seen_rest) rest = target == -1 ? -1 : 0;
      seen_rest = true;
      if (target != rest) return row;
    }
  }
  return std::nullopt;
}

int read_rest_label(const Fields& fields, int usual) {
  const Field field = fields.value_or("labels", Json::numbers({usual, 1}));
  const std::vector<Decimal> labels = field.numbers();
  if (labels.size() != 2 || labels[1] != 1 || (labels[0] != 0 && labels[0] != -1))
    field.wanted(message("field.labels"));
  return labels[0].sign();
}

void settle_labels(const Fields& fields, const Matrix& written, Lesson& lesson) {
  Dataset& data = lesson.data;
  int rest = 0;
  data.labelled = !first_unlabelled(written, rest);
  lesson.labels.rest = read_rest_label(fields, data.labelled ? rest : 0);
  if (!data.labelled) {
    data.targets = written;
    return;
  }
  data.targets = Matrix(written.columns(), written.rows());
  for (std::size_t row = 0; row < written.rows(); ++row) {
    for (std::size_t i = 0; i < written.columns(); ++i) {
      const int label = written.at(row, i).sign() > 0 ? lesson.labels.fire : lesson.labels.rest;
      data.targets.append(label);
      if (written.columns() == 1) data.classes.push_back(static_cast<std::int8_t>(label));
    }
  }
}

Field place_of_row(const Fields& fields, std::size_t row) {
  const Field data = fields.required("data");
  const Json* written = data.json().find("rows");
  return written != nullptr && written->is(Json::Type::list) ? data.member("rows").item(row) : data;
}

/// Where a model wants classes and the lesson names none, their numbers are their names.
Words numbered_classes(const Matrix& targets) {
  Words names;
  for (std::size_t row = 0; row < targets.rows(); ++row) {
    const Decimal target = targets.at(row, 0).trimmed();
    if (target < 0 || target.places() > 0 || target >= limits::classes) return {};
    while (names.size() <= target) names.push_back(std::to_string(names.size()));
  }
  return names.size() > 2 ? names : Words();
}

void settle_classes(const Fields& fields, const Matrix& written, Lesson& lesson) {
  Dataset& data = lesson.data;
  const std::size_t count = data.class_names.size();
  if (written.columns() != 1)
    fields.required("classes").fail(message("lesson.one_class_column", written.columns()));
  data.labelled = true;
  data.targets = Matrix(1, written.rows());
  for (std::size_t row = 0; row < written.rows(); ++row) {
    const Decimal target = written.at(row, 0).trimmed();
    if (target < 0 || target.places() > 0 || target >= count) {
      place_of_row(fields, row)
          .fail(message("lesson.not_a_class", row + 1, shortened(target.str()), count - 1));
    }
    data.targets.append(target);
  }
}

}  // namespace

Targets wanted_targets(const Fields& fields) {
  Targets narrowest = Targets::none;
  bool any_takes_none = false;
  for (const Field& model : fields.required("models").items(1)) {
    const KindEntry* kind = kind_of_entry(model.json());
    const Targets own = kind == nullptr              ? Targets::two_classes
                        : may_give_way(model.json()) ? Targets::classes
                                                     : kind->targets(model.json());
    narrowest = std::min(narrowest, own);
    any_takes_none |= own == Targets::none;
    if (kind != nullptr && any_takes_none && narrowest != Targets::none)
      model.fail(message("lesson.graph_alone"));
  }
  const auto named = fields.optional("classes");
  const bool names_many = named && named->json().items.size() > 2;
  return names_many && narrowest != Targets::none ? std::min(narrowest, Targets::classes)
                                                  : narrowest;
}

void settle_targets(const Fields& fields, const Matrix& written, Targets wanted, Lesson& lesson) {
  Dataset& data = lesson.data;
  if (const auto names = fields.optional("classes")) {
    const std::size_t found = data.class_names.size();
    names->items(found > 0 ? found : 2, found > 0 ? found : limits::classes);
    data.class_names = names->names(limits::classes);
  } else if (!data.table && written.columns() == 1 && wanted != Targets::any_numbers &&
             wanted != Targets::two_classes) {
    data.class_names = numbered_classes(written);
  }
  if (data.has_many_classes()) {
    lesson.labels.rest = read_rest_label(fields, 0);
    return settle_classes(fields, written, lesson);
  }
  settle_labels(fields, written, lesson);
  if (!data.labelled) data.class_names.clear();
}

void require_labels(const Fields& fields, const Lesson& lesson) {
  if (lesson.data.labelled) return;
  if (lesson.outputs.empty()) fields.required("data").fail(message("proof.needs_classes"));
  int rest = 0;
  const auto found = first_unlabelled(lesson.data.targets, rest);
  if (!found) fields.required("data").fail(message("proof.needs_classes"));
  const std::size_t row = *found;
  Words targets;
  for (const Decimal& target : lesson.data.targets.row(row))
    targets.push_back(shortened(target.str()));
  place_of_row(fields, lesson.data.number_of(row) - 1)
      .fail(message("lesson.not_a_label", lesson.data.number_of(row), listed(targets)));
}

}  // namespace perceptrace
