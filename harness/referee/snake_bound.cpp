#include "harness/referee/snake_bound.h"

#include <algorithm>
#include <array>
#include <vector>

namespace referee::snake {
namespace {

std::vector<int> reachable_cells(const Board& board) {
  std::vector<int> cells = {0};
  std::vector<bool> seen(board.size());
  seen[0] = true;
  for (std::size_t done = 0; done < cells.size(); ++done) {
    for (const Direction direction : kDirections) {
      const int next = board.neighbour(cells[done], direction);
      if (next == kOffGrid || seen[next] || board.cells[next] == kWall) continue;
      seen[next] = true;
      cells.push_back(next);
    }
  }
  return cells;
}

}  // namespace

int bound(const Board& board) {
  int apples = 0;
  std::array<int, 2> of_colour{};
  for (const int cell : reachable_cells(board)) {
    apples += board.cells[cell] == kApple;
    ++of_colour[(board.row(cell) + board.column(cell)) % 2];
  }
  if (apples == 0) return 0;

  // The body alternates chessboard colours. It starts 3 long, and the last bite needs no room.
  const int longest =
      std::min(of_colour[0] + of_colour[1], 2 * std::min(of_colour[0], of_colour[1]) + 1);
  std::vector<int> earliest = {0};  // the first move that can eat the n-th apple
  int best = 0;
  for (int n = 1; n <= longest - 2; ++n) {
    int move = earliest[n - 1] + 1;
    // Of any apples + 1 bites in a row, two share a cell, a body length of moves apart.
    if (n > apples) move = std::max(move, earliest[n - apples] + n - apples + 3);
    if (move > kMaxMoves) break;
    earliest.push_back(move);
    best = std::max(best, kApplePoints * n - move);
  }
  return best;
}

}  // namespace referee::snake
