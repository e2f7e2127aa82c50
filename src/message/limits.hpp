// The largest input that is accepted. docs/limits.md gives the same figures to users.
#pragma once

#include <cstddef>
#include <cstdint>

namespace perceptrace::limits {

constexpr std::size_t lesson_bytes = 64'000'000;
constexpr std::size_t table_bytes = 1'000'000'000;
constexpr std::size_t submission_bytes = 20'000'000;
constexpr std::size_t submission_line_bytes = 100'000;
constexpr std::size_t json_depth = 32;
constexpr std::size_t json_values = 2'500'000;
constexpr std::size_t rows = 10'000'000;
constexpr std::size_t columns = 10'000;
constexpr std::size_t cells = 100'000'000;
constexpr std::size_t layers = 1'000;
constexpr std::size_t parameters = 2'000'000;  // of one network
constexpr std::size_t classes = 100;
constexpr std::size_t kernel_rows = 10'000;
constexpr std::size_t formula_length = 10'000;
constexpr std::size_t formula_depth = 100;
constexpr std::size_t formula_nodes = 1'000;
constexpr std::size_t models = 64;
constexpr std::size_t comparisons = 64;
constexpr std::size_t name_width = 200;
constexpr std::int64_t epochs = 100'000'000;
/// For draws and scaled inputs. A double has no more to give.
constexpr int places = 15;
/// Decay may shrink a rate to 10^−this. Every weight then carries as many digits.
constexpr int decayed_places = 5'000;
/// A trace holds products of a lesson's numbers, which are longer than the numbers themselves.
constexpr int trace_digits = 20'000;

}  // namespace perceptrace::limits
