// perceptrace prove LESSON
#include "cli/open_lesson.hpp"
#include "cli/terminal.hpp"
#include "tell/proof_text.hpp"
#include "tell/story.hpp"
#include "trace/json_writer.hpp"
#include "trace/runner.hpp"

namespace perceptrace {

Status prove_command(const Options& options) {
  Files files;
  const Lesson lesson = open_lesson(options, files);
  const Proof proof = prove(lesson.data);
  if (options.format == "json") {
    print(compact(proof_json(proof, lesson.data)) + "\n");
    tell_left_out(lesson, options.say);
    return Status::done;
  }

  // Only a learner that the bound covers has its mistakes counted, so only that one need run.
  std::vector<Result> results;
  for (std::size_t model = 0; model < lesson.models.size(); ++model) {
    const Perceptron* learner = lesson.models[model].kind->perceptron();
    if (learner == nullptr || !lesson.view.shows(model)) continue;
    const bool counted =
        std::holds_alternative<Separation>(proof) && coverage(*learner) == Coverage::covered;
    results.push_back(counted ? train_alone(lesson, model, lesson.epochs) : Result());
    results.back().model = model;
  }
  const Voice voice(lesson, options.say);
  Document document = {Heading{voice.prose(lesson.title), 1}};
  append(document, data_summary(voice));
  append(document, explain_proof(voice, proof, results));
  print(as_text(document, output_colour()));
  return Status::done;
}

}  // namespace perceptrace
