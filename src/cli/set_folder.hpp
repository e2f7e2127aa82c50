// The folder of a set of worksheets. Of its files, only those still as they were written are ours
// to replace or remove.
#pragma once

#include <map>

#include "classroom/class_set.hpp"
#include "cli/commands.hpp"
#include "cli/files.hpp"

namespace perceptrace {

/// By their paths inside the folder.
using Papers = std::map<std::string, std::string>;

class SetFolder {
 public:
  SetFolder(fs::path path, Files& files);
  SetFolder(const SetFolder&) = delete;
  SetFolder& operator=(const SetFolder&) = delete;

  /// The set that the folder holds, if any.
  const std::optional<ClassSet>& set() const { return set_; }
  bool has(const std::string& paper) const;
  /// Whether the set should have it.
  bool lists(const std::string& paper) const { return owners_.contains(paper); }
  Lesson variant_of(const Student& student) const;
  /// Keeps every file of the set from being named as an output.
  void protect() const;

  /// Writes the papers and the record of the `next` set. Throws an Error where that would cost
  /// anybody's work.
  void add(ClassSet next, const Papers& papers) const;
  /// The same, and removes the other papers of the present set.
  void replace(ClassSet next, const Papers& papers) const;

 private:
  bool is_as_written(const std::string& paper) const;
  std::string checksum_now(const std::string& paper) const;
  std::optional<std::string> checksum_as_written(const std::string& paper) const;
  void refuse_to_strand_answers(const Papers& papers) const;

  fs::path path_;
  Files& files_;
  std::optional<ClassSet> set_;
  std::map<std::string, const Student*> owners_;  // of the set's papers; nobody for Moodle's
};

/// Those that were given, over those that a set was made with.
QuestionOptions question_options(const Options& options, QuestionOptions earlier = {});

}  // namespace perceptrace
