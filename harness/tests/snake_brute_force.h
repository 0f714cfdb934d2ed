// The best snake score by trying everything, and tiny boards to try it on.
#pragma once

#include <algorithm>
#include <queue>
#include <set>
#include <string>
#include <vector>

#include "harness/referee/generate.h"
#include "harness/referee/snake_rules.h"

namespace brute_force {

// Breadth-first search over bodies, tail first. Reaching a body again, later, gains nothing.
inline int best_snake_score(const referee::snake::Board& board) {
  using namespace referee::snake;
  using Body = std::vector<int>;
  const auto start = starting_body(board);
  std::set<Body> seen = {{start.begin(), start.end()}};
  std::queue<std::pair<Body, int>> queue({{*seen.begin(), 0}});
  int best = 0;
  for (; !queue.empty(); queue.pop()) {
    for (const referee::Direction direction : referee::kDirections) {
      auto [body, score] = queue.front();
      const int to = board.neighbour(body.back(), direction);
      if (to == referee::kOffGrid || board.cells[to] == kWall) continue;
      if (std::find(body.begin() + 1, body.end(), to) != body.end()) continue;
      const bool eats = board.cells[to] == kApple;
      score += eats * kApplePoints - 1;
      best = std::max(best, score);
      if (eats && to == body.front()) continue;
      if (!eats) body.erase(body.begin());
      body.push_back(to);
      if (seen.insert(body).second) queue.emplace(body, score);
    }
  }
  return best;
}

// From bare to crowded with walls or apples, and not always connected.
inline std::string random_snake_board(referee::Random& random, int most_rows, int most_columns) {
  const int rows = random.between(2, most_rows), columns = random.between(2, most_columns);
  const int walls = random.below(35), apples = random.pick(std::vector{5, 15, 30, 60, 100});
  std::string text = std::to_string(rows) + " " + std::to_string(columns) + "\n";
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const bool wall = row + column > 1 && random.percent(walls);
      text += wall ? '#' : random.percent(apples) ? '+' : '.';
    }
    text += '\n';
  }
  return text;
}

}  // namespace brute_force
