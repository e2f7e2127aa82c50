// Reading and writing files. A file is written whole or not at all, and never over an input.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "cli/ownership.hpp"
#include "json/json_reader.hpp"
#include "trace/output.hpp"

namespace perceptrace {

namespace fs = std::filesystem;

/// The files of one command. What it writes goes to drafts, which replace their files on commit().
/// A failure or a signal before then removes the drafts, and the folders that were made for them.
class Files {
 public:
  Files();
  ~Files();
  Files(const Files&) = delete;
  Files& operator=(const Files&) = delete;

  ByteSource open(const fs::path& path);
  std::string read(const fs::path& path, std::size_t most_bytes);

  /// Counts a file among the inputs without reading it.
  void protect(const fs::path& path);
  /// The files that have been opened, in order.
  const std::vector<fs::path>& opened() const { return opened_; }

  Output::Drain stream_to(const fs::path& path);
  /// The same for a file that the user named, which is not to hold anybody's work unless `force`.
  Output::Drain stream_to(const fs::path& path, Product product, bool force);
  void write(const fs::path& path, std::string_view content);
  /// Takes effect on commit().
  void remove(const fs::path& path) { to_remove_.push_back(path); }
  /// Makes a folder, and those above it, to write in.
  void make_folder(const fs::path& path);
  /// Finishes the drafts so far, so that only a few are open at a time.
  void close_outputs();
  void commit();

 private:
  struct Pending;
  std::set<std::pair<std::uint64_t, std::uint64_t>> inputs_;  // by device and inode
  std::vector<fs::path> opened_;
  std::set<fs::path> targets_;
  std::vector<std::unique_ptr<Pending>> pending_;
  std::vector<fs::path> new_folders_;
  std::vector<fs::path> to_remove_;
};

/// A file with no name, to hold what is too large for memory.
class Scratch {
 public:
  Scratch();
  Output::Drain drain() const;
  /// Reads from the start.
  ByteSource source() const;

 private:
  std::shared_ptr<std::FILE> file_;
};

/// Of a file's text, whatever its line ends.
std::string checksum_of(std::string_view text);

/// Whoever reads our output has stopped, as `head` does.
struct ReaderLeft : std::exception {};

/// Throws an Error on failure, and ReaderLeft where a pipe has closed.
void write_all(int descriptor, std::string_view bytes, const std::string& name);

}  // namespace perceptrace
