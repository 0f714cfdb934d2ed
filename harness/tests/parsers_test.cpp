// The solvers and the referee accept the same puzzles, and refuse the rest at the same line.
#include "harness/tests/parsers.h"

#include <gtest/gtest.h>

#include <array>
#include <string>

#include "harness/referee/generate.h"

namespace {

using namespace std::string_literals;

std::string damage(referee::Random& random, std::string text) {
  static const std::array scraps = {
      ""s,  " "s, "\t"s,          "\n"s, "\r"s,           "\r\n"s, "\xC2\xA0"s, ","s, "0"s,
      "7"s, "-"s, "1000"s,        "."s,  "\xEF\xBB\xBF"s, "#"s,    "+"s,        "*"s, "D"s,
      "a"s, "E"s, "99999999999"s, "\f"s, "\xC2"s,         "\xA0"s, "\0"s};
  for (int edits = random.between(0, 3); edits > 0; --edits) {
    const int size = static_cast<int>(text.size());
    const int place = random.below(1 + (random.percent(30) ? std::min(size, 4) : size));
    const int removed = random.pick(std::array{0, 0, 1, 1, 1, 8});
    text.replace(place, removed, random.pick(scraps));
  }
  return text;
}

TEST(Parsers, AgreeOnDamagedPuzzles) {
  referee::Random random(1);
  int accepted = 0;
  int refused = 0;
  for (int seed = 0; seed < 200; ++seed) {
    const auto families = seed % 2 == 0 ? referee::seals::families() : referee::snake::families();
    const std::string puzzle = families.front().generate(seed).puzzle;
    for (int copy = 0; copy < 100; ++copy) {
      const std::string text = damage(random, puzzle);
      for (const parsers::Outcomes outcomes : {parsers::as_seals(text), parsers::as_snake(text)}) {
        ASSERT_EQ(outcomes.solver, outcomes.referee) << testing::PrintToString(text);
        ++(outcomes.solver == parsers::kAccepted ? accepted : refused);
      }
    }
  }
  EXPECT_GT(accepted, 5000);
  EXPECT_GT(refused, 25000);
}

}  // namespace
