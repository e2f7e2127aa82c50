#include "cli/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <optional>

#include "cli/signals.hpp"
#include "message/text.hpp"
#include "number/matrix.hpp"

namespace perceptrace {
namespace {

[[noreturn]] void fail_to_read(const std::string& name) {
  throw Error(name, errno == ENOENT ? message("file.missing")
                                    : message("file.unreadable", std::strerror(errno)));
}

[[noreturn]] void fail_to_write(const std::string& name) {
  throw Error(
      name, message(errno == ENOENT ? "file.no_folder" : "file.unwritable", std::strerror(errno)));
}

/// Where a chain of links ends, whether or not a file is there yet.
fs::path followed(fs::path path) {
  constexpr int most_links = 40;
  for (int links = 0; links < most_links && fs::is_symlink(path); ++links) {
    path = path.parent_path() / fs::read_symlink(path);
  }
  return fs::weakly_canonical(fs::absolute(path));
}

mode_t usual_mode() {
  const mode_t mask = umask(0);
  umask(mask);
  return static_cast<mode_t>(0666) & ~mask;
}

}  // namespace

struct Files::Pending {
  std::string name;  // as the user gave it
  fs::path target;
  std::string draft;  // empty where a device or a pipe is written directly
  int descriptor = -1;
  std::optional<Product> product;

  void close() {
    if (descriptor >= 0 && ::close(std::exchange(descriptor, -1)) != 0) fail_to_write(name);
  }
};

Files::Files() = default;

Files::~Files() {
  for (const auto& pending : pending_) {
    if (pending->descriptor >= 0) close(pending->descriptor);
    if (!pending->draft.empty()) unlink(pending->draft.c_str());
  }
  for (; !new_folders_.empty(); new_folders_.pop_back()) rmdir(new_folders_.back().c_str());
}

void Files::protect(const fs::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode))
    inputs_.emplace(status.st_dev, status.st_ino);
}

ByteSource Files::open(const fs::path& path) {
  const std::shared_ptr<std::FILE> file(std::fopen(path.c_str(), "rb"), [](std::FILE* opened) {
    if (opened != nullptr) std::fclose(opened);
  });
  if (!file) fail_to_read(path.string());
  opened_.push_back(path);
  protect(path);
  return [file, name = path.string()](std::span<char> buffer) {
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file.get());
    if (std::ferror(file.get()) != 0) fail_to_read(name);
    return count;
  };
}

std::string Files::read(const fs::path& path, std::size_t most_bytes) {
  const ByteSource source = open(path);
  const std::size_t size = fs::is_regular_file(path) ? fs::file_size(path) : 0;
  std::string text;
  std::size_t got = 0;
  for (std::size_t room = size + 1; size <= most_bytes && got <= most_bytes;
       room = std::min(2 * room + 4096, most_bytes + 1)) {
    text.resize(room);
    got += source({text.data() + got, room - got});
    if (got == room) continue;
    text.resize(got);
    return text;
  }
  throw Error(path.string(), message("file.too_large", most_bytes / 1'000'000));
}

Output::Drain Files::stream_to(const fs::path& path) {
  Pending& pending = *pending_.emplace_back(std::make_unique<Pending>());
  pending.name = path.string();
  struct stat status {};
  const bool exists = stat(path.c_str(), &status) == 0;
  if (exists && inputs_.contains({status.st_dev, status.st_ino})) {
    throw Error(pending.name, message("file.is_input"));
  }
  if (exists && (!S_ISREG(status.st_mode) || path == "/dev/stdout" || path == "/dev/stderr")) {
    pending.descriptor = ::open(path.c_str(), O_WRONLY | O_APPEND);
  } else if (!exists || access(path.c_str(), W_OK) == 0) {
    pending.target = followed(path);
    if (!targets_.insert(pending.target).second) throw Error(pending.name, message("file.twice"));
    std::string draft = (pending.target.parent_path() / ".perceptrace-XXXXXX").string();
    const HeldSignals held;
    pending.descriptor = mkstemp(draft.data());
    if (pending.descriptor >= 0) {
      remove_on_signal(pending.draft = draft);
      fchmod(pending.descriptor, exists ? status.st_mode : usual_mode());
    }
  }
  if (pending.descriptor < 0) fail_to_write(pending.name);
  return [&pending](std::string_view bytes) {
    try {
      write_all(pending.descriptor, bytes, pending.name);
    } catch (const ReaderLeft&) {
      // The other files are still wanted.
    }
  };
}

Output::Drain Files::stream_to(const fs::path& path, Product product, bool force) {
  Output::Drain drain = stream_to(path);
  Pending& pending = *pending_.back();
  if (!pending.draft.empty() && !force && !may_replace(path, product))
    throw Error(pending.name, message("file.is_work"));
  pending.product = product;
  return drain;
}

void Files::write(const fs::path& path, std::string_view content) {
  stream_to(path)(content);
  pending_.back()->close();
}

void Files::make_folder(const fs::path& path) {
  std::error_code error;
  if (path.empty() || fs::is_directory(path, error)) return;
  if (path.has_relative_path()) make_folder(path.parent_path());
  const HeldSignals held;
  if (fs::create_directory(path, error)) remove_on_signal(new_folders_.emplace_back(path));
  if (error) throw Error(path.string(), message("file.unwritable", error.message()));
}

void Files::close_outputs() {
  for (const auto& pending : pending_) pending->close();
}

void Files::commit() {
  close_outputs();
  const HeldSignals held;
  for (const fs::path& path : to_remove_) fs::remove(path);
  for (const auto& pending : pending_) {
    if (pending->draft.empty()) continue;
    if (pending->product) stamp(pending->draft, *pending->product);
    if (std::rename(pending->draft.c_str(), pending->target.c_str()) != 0)
      fail_to_write(pending->name);
    pending->draft.clear();
  }
  new_folders_.clear();
}

Scratch::Scratch() {
  std::FILE* file = std::tmpfile();
  if (file == nullptr) fail_to_write(P_tmpdir);
  file_.reset(file, [](std::FILE* opened) { std::fclose(opened); });
}

Output::Drain Scratch::drain() const {
  return [file = file_](std::string_view bytes) { write_all(fileno(file.get()), bytes, P_tmpdir); };
}

ByteSource Scratch::source() const {
  return [file = file_, at = off_t{0}](std::span<char> buffer) mutable {
    const ssize_t count = pread(fileno(file.get()), buffer.data(), buffer.size(), at);
    if (count < 0) fail_to_read(P_tmpdir);
    at += count;
    return static_cast<std::size_t>(count);
  };
}

std::string checksum_of(std::string_view text) {
  return std::to_string(mix(0, replaced(text, "\r", "")));
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno == EPIPE) throw ReaderLeft();
    if (count < 0 && errno != EINTR) fail_to_write(name);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

}  // namespace perceptrace
