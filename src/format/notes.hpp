// Lines of annotated arithmetic, before any format has laid them out.
#pragma once

#include <string>
#include <vector>

namespace perceptrace {

/// `reading` shortens what a reader of the whole run has seen before. `stepping` tells every step
/// in full, for someone who may start anywhere.
enum class Pace { reading, stepping };

enum class Tone { plain, right, wrong };

struct Note {
  std::string label;              // forward, error, update; empty where the line before goes on
  std::string subject;            // the unit or weight that the line is about
  std::size_t subject_width = 0;  // of the column that it stands in
  std::string text;
  std::string remark;
  Tone tone = Tone::plain;  // of the remark
};

/// A list of notes that keeps its strings' memory from one step to the next.
class Notes {
 public:
  Note& add(std::string_view label = "", std::string_view subject = "",
            std::size_t subject_width = 0) {
    if (size_ == notes_.size()) notes_.emplace_back();
    Note& note = notes_[size_++];
    if (note.label != label) note.label = label;
    if (note.subject != subject) note.subject = subject;
    note.subject_width = subject_width;
    note.text.clear();
    note.remark.clear();
    note.tone = Tone::plain;
    return note;
  }
  Note& last() { return notes_[size_ - 1]; }
  Note& operator[](std::size_t index) { return notes_[index]; }
  std::size_t size() const { return size_; }
  void clear() { size_ = 0; }
  bool empty() const { return size_ == 0; }
  const Note* begin() const { return notes_.data(); }
  const Note* end() const { return notes_.data() + size_; }

 private:
  std::vector<Note> notes_;
  std::size_t size_ = 0;
};

}  // namespace perceptrace
