// The snake bounds: never below the optimum, and as sharp as they claim to be.
#include <gtest/gtest.h>

#include <string>

#include "harness/referee/snake_bound.h"
#include "harness/tests/snake_brute_force.h"

namespace referee::snake {
namespace {

void expect_sound(const std::string& text) {
  const Board board = parse_board(text);
  EXPECT_GE(tight_bound(board), brute_force::best_snake_score(board)) << text;
  EXPECT_LE(tight_bound(board), bound(board)) << text;
}

TEST(Bound, HoldsOnTinyBoards) {
  Random random(1);
  for (int i = 0; i < 1500; ++i) expect_sound(brute_force::random_snake_board(random, 3, 5));
}

TEST(Bound, HoldsWithTooManyApplesToTour) {
  expect_sound("2 12\n++++++++++++\n++++++++++++\n");
  expect_sound("3 11\n+++#+++#+++\n+++++++++++\n#.#.#+#.#++\n");
}

TEST(Bound, IsZeroWithoutAReachableApple) {
  const Board board = parse_board("2 4\n..#+\n..#+\n");
  EXPECT_EQ(bound(board), 0);
  EXPECT_EQ(tight_bound(board), 0);
}

TEST(Bound, TightCountsTheWayToTheFirstAppleAndTheLackOfACycle) {
  EXPECT_EQ(tight_bound(parse_board("2 9\n........+\n.########\n")), 100 - 7);
}

TEST(Bound, TightCountsOnlyTwoDeadEnds) {
  const Board comb = parse_board("3 7\n+++++++\n+#+#+#+\n+#+#+#+\n");
  EXPECT_EQ(bound(comb), 13 * 100 - 13);
  EXPECT_EQ(tight_bound(comb), 9 * 100 - 9);  // 11 cells from corner to corner
}

TEST(Bound, TightIsExactForOneAppleInTheOpen) {
  std::string text = "20 20\n..+" + std::string(17, '.') + "\n";
  for (int row = 1; row < 20; ++row) text += std::string(20, '.') + "\n";
  int score = 100 - 1;
  for (int length = 5; length <= 98; ++length) score += 100 - (length + length % 2);
  EXPECT_EQ(tight_bound(parse_board(text)), score + 100 - 98);  // the last is under the tail
}

}  // namespace
}  // namespace referee::snake
