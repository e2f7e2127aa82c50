#include "message/text.hpp"

#include "catch.hpp"
#include "format/drawing.hpp"
#include "message/language.hpp"

using namespace perceptrace;
using Lines = std::vector<std::string>;

TEST_CASE("a Chinese character is two columns wide, and a sign is one") {
  CHECK(width("权重 −1×2") == 9);
  CHECK(padded("偏置", 6) == "偏置  ");
}

TEST_CASE("lines break at spaces, but not inside an equation or before Chinese punctuation") {
  CHECK(wrapped("it rests (y = 0)", 13) == Lines{"it rests", "(y = 0)"});
  CHECK(wrapped("so it is 2 − 5", 11) == Lines{"so it", "is 2 − 5"});
  CHECK(wrapped("1 + 2 + 3 + 4", 10) == Lines{"1 + 2 + 3", "+ 4"});
  CHECK(wrapped("权重和偏置，阈值", 10) == Lines{"权重和偏", "置，阈值"});
  CHECK(wrapped("1234567890", 4) == Lines{"1234", "5678", "90"});
}

TEST_CASE("text that is no UTF-8 is still cut to fit") {
  const std::string broken = std::string(40, '\xE8') + "\xFF\xFF\xFF\xFF\uFB2C\xFF";
  CHECK(fitted(broken, 14, 30).size() < broken.size());
}

TEST_CASE("control characters are spelt out") {
  CHECK(printable("a\x1b[31m\u009b\nb") == "a\\u001b[31m\\u009b b");
}

TEST_CASE("a message agrees with its count, and leaves braces in its arguments alone") {
  const Language say;
  CHECK(say("epoch.updates", 1) == "1 update");
  CHECK(say("epoch.updates", 0) == "0 updates");
  CHECK(say("error.at", "{1}", "x") == "{1}: x");
}
