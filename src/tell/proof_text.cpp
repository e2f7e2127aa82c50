#include "tell/proof_text.hpp"

#include <array>

#include "message/text.hpp"
#include "tell/left_out.hpp"

namespace perceptrace {
namespace {

Document explain(const Voice& voice, const Contradiction& proof) {
  const Language& say = voice.say;
  const Dataset& data = voice.lesson.data;
  Cells all_rows;
  Definitions sides;
  for (const bool fires : {true, false}) {
    Cells rows;
    Cells terms;
    for (const auto& [row, times] : proof.rows) {
      if (fires) all_rows.push_back(shown(data.number_of(row)));
      if ((data.classes[row] > 0) != fires) continue;
      rows.push_back(shown(data.number_of(row)));
      terms.push_back((times == 1 ? "" : times.str() + "×") + tuple(data.x.row(row)));
    }
    sides.entries.push_back({say(fires ? "proof.should_fire" : "proof.should_rest"),
                             {{"", say("proof.side", rows.size(), joined(rows, ", "),
                                       joined(terms, " + ") + " = " + tuple(proof.sum))}}});
  }
  const Heading heading{say("heading.no_line")};
  if (proof.rows.size() == 2) {
    return {heading, Paragraph{say("proof.twins", all_rows[0], all_rows[1], tuple(proof.sum))}};
  }
  const Paragraph opening{say("proof.contradict", joined(all_rows, ", "))};
  constexpr int checkable_digits = 30;
  if (proof.count.magnitude() > checkable_digits) {
    return {heading, Paragraph{say("proof.contradict_long", joined(all_rows, ", "),
                                   proof.count.magnitude() + 1)}};
  }
  std::string total;
  append_list(total, proof.sum.size(), " + ",
              [&](std::size_t i) { total += operand(proof.sum[i]) + "×w" + shown(i + 1); });
  return {
      heading, opening, sides,
      Paragraph{say("proof.same_total", proof.count, total + " + " + proof.count.str() + "×b")}};
}

std::string against_bound(const Voice& voice, const Separation& proof, const Result& result) {
  constexpr std::array reasons = {"",
                                  "proof.not_start",
                                  "proof.not_bias",
                                  "proof.not_decay",
                                  "proof.not_batch",
                                  "proof.not_doubles"};
  const Coverage covered = coverage(*voice.lesson.models[result.model].kind->perceptron());
  if (covered != Coverage::covered) {
    return voice.say("proof.not_covered", voice.say(reasons.at(static_cast<std::size_t>(covered))));
  }
  return voice.say(result.stop == Stop::converged ? "proof.within" : "proof.within_so_far",
                   result.mistakes, proof.bound, result.epochs);
}

Document explain(const Voice& voice, const Separation& proof, const std::vector<Result>& results) {
  const Language& say = voice.say;
  const Dataset& data = voice.lesson.data;
  Document document = {Heading{say("heading.line_exists")},
                       Paragraph{say("proof.line", voice.boundary(proof.line, Wording::bias))}};
  if (data.rows() <= Voice::many) {
    Table check{{say("term.row"), say("term.target"), "z"}, {}, true};
    for (std::size_t row = 0; row < data.rows(); ++row) {
      std::string sum;
      append_products(sum, proof.line.weights, data.x.row(row));
      const Decimal z = proof.line.z(data.x.row(row));
      check.rows.push_back(
          {shown(data.number_of(row)), voice.target(data.classes[row]),
           sum + " + " + operand(proof.line.bias) + " = " + shown(z) + (z > 0 ? " > 0" : " < 0")});
    }
    document.emplace_back(check);
  }
  if (proof.line.weights.size() > Voice::many)
    document.emplace_back(Paragraph{say("proof.all_in_json")});
  document.emplace_back(Paragraph{say("proof.bound", proof.margin, proof.radius, proof.bound)});
  Definitions learners;
  for (const Result& result : results) {
    if (voice.lesson.models[result.model].kind->perceptron() == nullptr) continue;
    learners.entries.push_back(
        {voice.model(result.model), {{"", against_bound(voice, proof, result)}}});
  }
  if (!learners.entries.empty()) document.emplace_back(learners);
  return document;
}

}  // namespace

Document explain_proof(const Voice& voice, const Proof& proof, const std::vector<Result>& results) {
  if (const auto* separation = std::get_if<Separation>(&proof))
    return explain(voice, *separation, results);
  const auto& contradiction = std::get<Contradiction>(proof);
  Document document = explain(voice, contradiction);
  std::vector<std::size_t> rows;
  for (const Contradiction::Entry& entry : contradiction.rows) rows.push_back(entry.row);
  if (voice.lesson.data.table) document.emplace_back(Paragraph{lines_of(voice, rows)});
  return document;
}

}  // namespace perceptrace
