#include "tell/proof_text.hpp"

#include <array>

#include "message/text.hpp"
#include "tell/left_out.hpp"

namespace perceptrace {
namespace {

/// On real data the counts run to many digits. As shares of their total they can be read.
Document explain_by_shares(const Voice& voice, const Contradiction& proof) {
  constexpr std::size_t most_rows_a_side = 12;
  const Language& say = voice.say;
  const Dataset& data = voice.lesson.data;
  const auto share = [&](const Decimal& part) {
    return ratio(part, proof.count, 12).significant(3);
  };
  std::vector<Contradiction::Entry> entries = proof.rows;
  std::stable_sort(entries.begin(), entries.end(),
                   [](const auto& a, const auto& b) { return a.times > b.times; });

  Table table{{say("term.side"), say("term.row"), say("term.share"), say("term.inputs")}, {}, true};
  for (const bool fires : {true, false}) {
    std::size_t count = 0;
    Decimal rest;
    for (const auto& [row, times] : entries) {
      if ((data.classes[row] > 0) != fires) continue;
      if (++count > most_rows_a_side) {
        rest += times;
        continue;
      }
      table.rows.push_back({count > 1 ? "" : say(fires ? "proof.should_fire" : "proof.should_rest"),
                            shown(data.number_of(row)), shown(share(times * 100)) + "%",
                            tuple(data.x.row(row))});
    }
    if (count > most_rows_a_side)
      table.rows.push_back(
          {"", say("figure.more", count - most_rows_a_side), shown(share(rest * 100)) + "%", ""});
  }
  std::vector<Decimal> point;
  for (const Decimal& sum : proof.sum) {
    const Decimal mean = ratio(sum, proof.count, 12);
    point.push_back(abs(mean) >= 100 ? mean.rounded(0) : mean.significant(3));
  }
  return {Heading{say("heading.no_line")}, Paragraph{say("proof.mix", proof.rows.size())}, table,
          Paragraph{say("proof.same_point", tuple(point))}};
}

Document explain(const Voice& voice, const Contradiction& proof) {
  constexpr int checkable_count = 100;
  if (proof.count > checkable_count) return explain_by_shares(voice, proof);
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
                             {{"", say("proof.side", rows.size(), say.list(rows, rows.size()),
                                       joined(terms, " + ") + " = " + tuple(proof.sum))}}});
  }
  const Heading heading{say("heading.no_line")};
  if (proof.rows.size() == 2) {
    return {heading, Paragraph{say("proof.twins", all_rows[0], all_rows[1], tuple(proof.sum))}};
  }
  const Paragraph opening{say("proof.contradict", say.list(all_rows, all_rows.size()))};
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
                                  "proof.not_margin",
                                  "proof.not_uneven",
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
  const auto* separation = std::get_if<Separation>(&proof);
  Document document = separation != nullptr ? explain(voice, *separation, results)
                                            : explain(voice, std::get<Contradiction>(proof));
  if (voice.lesson.features)
    document.insert(document.begin() + 1, Paragraph{voice.say("proof.of_features")});
  if (separation != nullptr) return document;
  const auto& contradiction = std::get<Contradiction>(proof);
  std::vector<std::size_t> rows;
  for (const Contradiction::Entry& entry : contradiction.rows) rows.push_back(entry.row);
  if (voice.lesson.any(&Model::weighs_rows))
    document.emplace_back(Paragraph{voice.say("proof.but_kernels")});
  if (voice.lesson.data.table) document.emplace_back(Paragraph{lines_of(voice, rows, 24)});
  return document;
}

}  // namespace perceptrace
