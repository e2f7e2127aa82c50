#include "classroom/pairing.hpp"
#include "harness.hpp"
#include "lesson/course.hpp"
#include "marking/feedback.hpp"

/// The length of the input chooses the exercise.
void perceptrace::try_input(const std::string& bytes) {
  static const std::vector<Exercise> exercises = [] {
    std::vector<Exercise> all;
    for (const auto& [name, ask] : {std::pair("and", Ask::table),
                                    {"and", Ask::updates},
                                    {"and", Ask::design},
                                    {"dual", Ask::final},
                                    {"multiclass", Ask::table},
                                    {"backprop", Ask::table},
                                    {"two-paths", Ask::table}})
      all.emplace_back(read_lesson(built_in_lesson(name).value(), {parse_setting("epochs=2")}),
                       Question{ask});
    return all;
  }();
  const std::string text = decode_text(bytes, "utf-8", "table");
  if (bytes.size() % 8 == 0)
    Pairing(read_roster(decode_sheet(bytes, "utf-8", "roster"), "roster").students)
        .owner(bytes.substr(0, 40));
  const Exercise& exercise = exercises[bytes.size() % exercises.size()];
  graded(exercise, read_submission(text, "table", exercise), Scheme(exercise), english());
}
