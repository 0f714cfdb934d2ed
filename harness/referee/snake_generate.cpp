// A board is a pattern of walls, then apples on free cells. Some apples may be out of reach.
#include <algorithm>
#include <array>
#include <vector>

#include "harness/referee/generate.h"
#include "harness/referee/snake_rules.h"

namespace referee::snake {
namespace {

Board rocky_board(Random& random, int width, int height, int wall_percent) {
  Board board{width, height, std::string(width * height, kFree)};
  for (char& cell : board.cells) cell = random.percent(wall_percent) ? kWall : kFree;
  return board;
}

void fill(Board& board, int top, int left, int rows, int columns, char content) {
  for (int row = top; row < std::min(top + rows, board.height); ++row) {
    for (int column = left; column < std::min(left + columns, board.width); ++column) {
      board.cells[row * board.width + column] = content;
    }
  }
}

// Clears the starting corner, with a way out of it, and plants the apples.
Generated plant(Random& random, Board board, int apples) {
  fill(board, 0, 0, 2, 3, kFree);
  std::vector<int> free_cells;
  for (int cell = 2; cell < board.size(); ++cell) {
    if (board.cells[cell] == kFree && cell != board.width) free_cells.push_back(cell);
  }
  for (; apples > 0 && !free_cells.empty(); --apples) {
    std::swap(free_cells[random.below(static_cast<int>(free_cells.size()))], free_cells.back());
    board.cells[free_cells.back()] = kApple;
    free_cells.pop_back();
  }
  return {to_text(board), {}};
}

Generated tiny(Random& random, int width, int height) {
  const Board board = rocky_board(random, width, std::min(height, 36 / width), 20);
  return plant(random, board, random.between(3, 6));
}

Generated open(Random& random, int width, int height) {
  const Board board = rocky_board(random, width, height, 0);
  return plant(random, board, 2 << random.below(4));
}

Generated rocks(Random& random, int width, int height) {
  const Board board = rocky_board(random, width, height, random.pick(std::array{5, 10, 20}));
  return plant(random, board, random.between(8, 30));
}

Generated orchard(Random& random, int width, int height) {
  const Board board = rocky_board(random, width, height, random.pick(std::array{0, 5, 5}));
  return plant(random, board, 1 + board.size() * random.pick(std::array{5, 20, 20, 60}) / 100);
}

Generated rooms(Random& random, int width, int height) {
  Board board = rocky_board(random, width, height, 0);
  const int side = random.between(4, 8);
  const auto door = [&](int first, int limit) {
    return first + random.below(std::min(side, limit - first));
  };
  for (int top = 0; top < height; top += side + 1) {
    for (int left = 0; left < width; left += side + 1) {
      fill(board, top + side, left, 1, side + 1, kWall);
      fill(board, top, left + side, side + 1, 1, kWall);
      for (int doors = random.between(1, 2); doors > 0; --doors) {
        fill(board, top + side, door(left, width), 1, 1, kFree);
        fill(board, door(top, height), left + side, 1, 1, kFree);
      }
    }
  }
  return plant(random, board, random.between(2, 30));
}

// A depth-first maze of square chambers, with a few more openings so that it has loops.
Generated maze(Random& random, int width, int height) {
  Board board = rocky_board(random, width, height, 100);
  const int corridor = random.pick(std::array{1, 2, 2, 3, 4});
  const int pitch = corridor + 1;
  Grid chambers{(width + corridor) / pitch, (height + corridor) / pitch, {}};
  const auto join = [&](int one, int other) {
    const int first = std::min(one, other);
    const bool across = chambers.row(one) == chambers.row(other);
    fill(board, chambers.row(first) * pitch, chambers.column(first) * pitch,
         across ? corridor : corridor + pitch, across ? corridor + pitch : corridor, kFree);
  };
  std::vector<bool> visited(chambers.size());
  for (std::vector<int> path = {0}; !path.empty();) {
    const int here = path.back();
    visited[here] = true;
    std::vector<int> fresh;
    for (const Direction direction : kDirections) {
      const int next = chambers.neighbour(here, direction);
      if (next != kOffGrid && !visited[next]) fresh.push_back(next);
    }
    if (fresh.empty()) {
      path.pop_back();
      const int next = chambers.neighbour(here, random.pick(kDirections));
      if (next != kOffGrid && random.percent(corridor == 1 ? 40 : 8)) join(here, next);
    } else {
      path.push_back(random.pick(fresh));
      join(here, path.back());
    }
  }
  return plant(random, board, random.between(3, 20));
}

constexpr std::array<Family, 6> kFamilies = {{
    {"tiny", "at most 36 cells, 3 to 6 apples", {4, 7}, {2, 6}, false, tiny},
    {"open", "no walls, 2 to 16 apples", {15, 60}, {2, kMaxSide}, false, open},
    {"rocks", "scattered walls, 8 to 30 apples", {16, 48}, {2, kMaxSide}, false, rocks},
    {"rooms", "rooms with narrow doors, 2 to 30 apples", {9, 48}, {2, kMaxSide}, false, rooms},
    {"orchard", "apples on 5% to 60% of the cells", {20, 90}, {2, kMaxSide}, false, orchard},
    {"maze", "corridors 1 to 4 wide, 3 to 20 apples", {15, 64}, {6, kMaxSide}, false, maze},
}};

}  // namespace

std::span<const Family> families() { return kFamilies; }

}  // namespace referee::snake
