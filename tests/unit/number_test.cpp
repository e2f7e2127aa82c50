#include <boost/multiprecision/cpp_int.hpp>

#include "catch.hpp"
#include "number/literal.hpp"
#include "number/random.hpp"
#include "number/stretches.hpp"

using namespace perceptrace;

namespace {

using Big = boost::multiprecision::number<boost::multiprecision::cpp_int_backend<>,
                                          boost::multiprecision::et_off>;

Decimal number(const std::string& text) { return read_literal(text).value; }

std::string random_literal(Random& random, std::uint32_t most_digits, std::uint32_t most_places) {
  std::string text = random.up_to(1) == 0 ? "-" : "";
  const bool nines = random.up_to(4) == 0;
  for (std::uint32_t n = random.up_to(most_digits - 1) + 1; n > 0; --n) {
    text += static_cast<char>('0' + (nines ? 9 : random.up_to(9)));
  }
  return text + "e-" + std::to_string(random.up_to(most_places));
}

/// A printed number times 10^places, read without the code under test.
Big scaled(const Decimal& value, int places) {
  Big units = 0;
  bool past_point = false;
  for (const char symbol : value.str()) {
    if (symbol >= '0') units = units * 10 + (symbol - '0');
    if (past_point) --places;
    past_point |= symbol == '.';
  }
  for (; places > 0; --places) units *= 10;
  return value.str()[0] == '-' ? -units : units;
}

}  // namespace

TEST_CASE("decimals give the numbers on paper") {
  CHECK((number("0.1") + number("0.2")).str() == "0.3");
  CHECK((number("123456.789012") * number("98765432109876")).str() ==
        "12193263113667971333.482512");
  CHECK((number("-0.5") * 0).str() == "0");
  CHECK(number("1.50E+3").str() == "1500");
  CHECK(number("-25e-43").str() == "-0." + std::string(41, '0') + "25");
  CHECK(Decimal::shortest(0.1 + 0.2).str() == "0.30000000000000004");
}

TEST_CASE("a literal is a number, too long, or no number") {
  for (const char* text : {"", "-", ".", "1e", "1.2.3", "0x10", "1 2", "nan", "1,5"}) {
    CHECK(read_literal(text).status == Literal::Status::not_a_number);
  }
  for (const char* text : {"1e1000", "1e-1001", "1e99999999999999999999"}) {
    CHECK(read_literal(text).status == Literal::Status::too_long);
  }
  CHECK(read_literal("0e999999").value == 0);
}

TEST_CASE("rounding goes half to even") {
  CHECK(number("0.125").rounded(2).str() == "0.12");
  CHECK(number("-0.135").rounded(2).str() == "-0.14");
  CHECK(number("0.001953125").significant(6).str() == "0.00195312");
  CHECK(number("1234567").significant(6).str() == "1234570");
  CHECK(quotient(2, -3, 4).str() == "-0.6667");
  CHECK(square_root(2, 6).str() == "1.41421");
}

TEST_CASE("sums, products and order agree with big integers at every length") {
  Random random(1);
  for (int trial = 0; trial < 4000; ++trial) {
    const Decimal a = number(random_literal(random, 45, 45));
    const Decimal b = number(random_literal(random, 45, 45));
    INFO(a.str() << " and " << b.str());
    REQUIRE(scaled(a + b, 45) == scaled(a, 45) + scaled(b, 45));
    REQUIRE(scaled(a - b, 45) == scaled(a, 45) - scaled(b, 45));
    REQUIRE(scaled(a * b, 90) == scaled(a, 45) * scaled(b, 45));
    REQUIRE((a < b) == (scaled(a, 45) < scaled(b, 45)));
    REQUIRE(a.to_double() == std::strtod(a.str().c_str(), nullptr));
    if (b != 0) REQUIRE(abs(quotient(a, b, 7) * b - a) * 2 <= abs(b) * number("1e-7"));
  }
}

TEST_CASE("packed weights agree with plain decimals across every widening") {
  Random random(2);
  for (int trial = 0; trial < 600; ++trial) {
    const std::uint32_t digits =
        std::vector<std::uint32_t>{1, 2, 4, 5, 9, 10, 19, 40}[random.up_to(7)];
    const std::size_t size = 1 + random.up_to(trial % 3 == 0 ? 40 : 5);
    const auto draw = [&] { return number(random_literal(random, digits, digits / 2)); };
    std::vector<std::vector<Decimal>> rows(6);
    Matrix matrix(size);
    for (auto& row : rows) {
      while (row.size() < size) matrix.append(row.emplace_back(draw()));
    }
    Line plain;
    while (plain.weights.size() < size) plain.weights.push_back(trial % 2 == 0 ? 0 : draw());
    plain.bias = -dot(plain.weights, rows[0]);  // Row 0 starts on a tie.
    const Decimal rate = number(random_literal(random, 1 + random.up_to(8), 2));
    ExactWeights packed(plain, matrix, rate);
    for (int step = 0; step < 40; ++step) {
      for (std::size_t row = 0; row < rows.size(); ++row)
        REQUIRE(Decimal(packed.side(row)).sign() == plain.z(rows[row]).sign());
      const std::size_t row = random.up_to(step < 20 ? 1 : 5);
      const Decimal push =
          rate * (random.up_to(1) == 0 ? 1 : -1) * (step == 35 ? number("0.01") : 1);
      packed.add(push, row);
      packed.add_to_bias(push);
      for (std::size_t i = 0; i < size; ++i) plain.weights[i] += push * rows[row][i];
      plain.bias += push;
    }
    REQUIRE(packed.line() == plain);
  }
}

TEST_CASE("training in stretches agrees with plain decimals, up to and past the widening") {
  Random random(4);
  int widened = 0;
  for (std::size_t size = 1; size <= 70; ++size) {
    for (const std::uint32_t digits : {1, 5, 6, 7, 8}) {
      // Rows that are all alike push the weights one way, as fast as the bound allows.
      const bool alike = random.up_to(1) == 0;
      std::vector<std::uint32_t> order(20 + random.up_to(30));
      Matrix matrix(size);
      for (std::uint32_t row = 0; row < order.size(); ++row) {
        order[row] = row;
        for (std::size_t i = 0; i < size; ++i)
          matrix.append(alike && row > 0
                            ? matrix.at(0, i)
                            : number(random_literal(random, digits, 0)) * number("0.01"));
      }
      random.shuffle(order);
      const Decimal rate = number("0.1") * (1 + random.up_to(2));
      const bool to_bias = size % 3 != 0;
      Line plain{std::vector<Decimal>(size), 0};
      ExactWeights packed(plain, matrix, rate);
      const auto train = [&](auto& weights, const auto& step, RowOrder rows) {
        for (const std::uint32_t row : rows) {
          const std::vector<Decimal> x = matrix.row(row);
          REQUIRE(Decimal(weights.side(row)).sign() == plain.z(x).sign());
          const int push = alike ? 2 : static_cast<int>(random.up_to(4)) - 2;
          weights.add(step * push, row);
          if (to_bias) weights.add_to_bias(step * push);
          for (std::size_t i = 0; i < size; ++i) plain.weights[i] += rate * push * x[i];
          if (to_bias) plain.bias += rate * push;
        }
      };
      for (int epoch = 0; epoch < 4; ++epoch) in_stretches(packed, rate, order, train);
      REQUIRE(packed.line() == plain);
      widened += packed.reserve(rate, 1).rows == 0 ? 1 : 0;
    }
  }
  CHECK(widened > 20);
  CHECK(widened < 200);
}

TEST_CASE("short numbers are written with the digits that long division gives") {
  Random random(9);
  for (int trial = 0; trial < 20'000; ++trial) {
    std::string digits = std::to_string(random.up_to(UINT32_MAX >> random.up_to(31)));
    digits.append(random.up_to(2), '0');
    const std::size_t places = random.up_to(9);
    const Decimal value = Decimal::of_units(std::stoll(digits), static_cast<int>(places));
    digits = std::to_string(std::stoll(digits));
    if (digits.size() <= places) digits.insert(0, places + 1 - digits.size(), '0');
    digits.insert(digits.size() - places, ".");
    digits.erase(digits.find_last_not_of('0') + 1);
    if (digits.ends_with('.')) digits.pop_back();
    REQUIRE(value.str() == digits);
  }
}

TEST_CASE("a fingerprint survives widening") {
  Matrix matrix(1);
  matrix.append(number("-1000000.5"));
  ExactWeights weights({{number("-3")}, number("0.25")}, matrix);
  const std::uint64_t start = weights.fingerprint();
  weights.add(1'000'000, 0);
  weights.add_to_bias(1'000'000);
  CHECK(weights.fingerprint() != start);
  weights.add(-1'000'000, 0);
  weights.add_to_bias(-1'000'000);
  CHECK(weights.fingerprint() == start);
}

TEST_CASE("every kernel agrees with the portable one at every length") {
  Random random(3);
  const auto draws = [&](std::size_t count) {
    std::vector<std::int32_t> values(count);
    for (std::int32_t& value : values)
      value = static_cast<std::int32_t>(random.up_to(2'000'000)) - 1'000'000;
    return values;
  };
  for (std::size_t size = 1; size < 70; ++size) {
    const std::vector<std::int32_t> x = draws(size + kernels::lanes);
    const kernels::Whole portable = kernels::available().front();
    for (const kernels::Whole& kernel : kernels::available()) {
      std::vector<std::int32_t> quick = draws(size);
      quick.resize(x.size());
      std::vector<std::int32_t> plain = quick;
      kernel.add(quick.data(), -1999, x.data(), size);
      portable.add(plain.data(), -1999, x.data(), size);
      REQUIRE(quick == plain);
      REQUIRE(kernel.dot(quick.data(), x.data(), size) ==
              portable.dot(plain.data(), x.data(), size));
    }
  }
}
