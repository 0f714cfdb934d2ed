#include "harness/referee/snake_bound.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

namespace referee::snake {
namespace {

constexpr int kNever = kMaxMoves + 1;
constexpr int kUnreachable = -1;
constexpr int kMostApplesToTour = 20;

int free_neighbour(const Board& board, int cell, Direction direction) {
  const int next = board.neighbour(cell, direction);
  return next == kOffGrid || board.cells[next] == kWall ? kOffGrid : next;
}

std::vector<int> distances_from(const Board& board, int source) {
  std::vector<int> distance(board.size(), kUnreachable), queue = {source};
  distance[source] = 0;
  for (std::size_t done = 0; done < queue.size(); ++done) {
    for (const Direction direction : kDirections) {
      const int next = free_neighbour(board, queue[done], direction);
      if (next == kOffGrid || distance[next] != kUnreachable) continue;
      distance[next] = distance[queue[done]] + 1;
      queue.push_back(next);
    }
  }
  return distance;
}

// The cells connected to the start.
struct Reach {
  explicit Reach(const Board& board) : distance(distances_from(board, starting_body(board)[2])) {
    for (int cell = 0; cell < board.size(); ++cell) {
      if (distance[cell] == kUnreachable) continue;
      cells.push_back(cell);
      if (board.cells[cell] == kApple) apples.push_back(cell);
    }
  }

  std::vector<int> distance, cells, apples;
};

// Upper bounds on the cells of a path and of a cycle that do not touch themselves.
struct Room {
  int path = 0;
  int cycle = 0;
};

// Both alternate the chessboard's colours.
Room room_by_colour(const Board& board, std::span<const int> cells) {
  std::array<int, 2> of_colour{};
  for (const int cell : cells) ++of_colour[(board.row(cell) + board.column(cell)) % 2];
  const int cycle = 2 * std::ranges::min(of_colour);
  return {std::min(of_colour[0] + of_colour[1], cycle + 1), cycle};
}

// A cycle lies in one biconnected block, and a path follows one path of the tree of blocks.
// Tarjan's search finds the blocks leaves first; it has its own stack, being a million cells deep.
Room room_by_blocks(const Board& board) {
  struct Visit {
    int order = 0, low = 0, directions_tried = 0;
    int below = 0;  // the most cells that a path adds by going on into the blocks under this cell
  };
  std::vector<Visit> visits(board.size());
  std::vector<int> descent = {0}, pending = {0};
  int visited = 1;
  visits[0].order = visits[0].low = visited;
  Room room;
  while (descent.size() > 1 || visits[0].directions_tried < 4) {
    const int cell = descent.back();
    Visit& visit = visits[cell];
    if (visit.directions_tried < 4) {
      const int next = free_neighbour(board, cell, kDirections[visit.directions_tried++]);
      if (next == kOffGrid) continue;
      if (visits[next].order == 0) {
        visits[next].order = visits[next].low = ++visited;
        descent.push_back(next);
        pending.push_back(next);
      }
      visit.low = std::min(visit.low, visits[next].order);
      continue;
    }
    descent.pop_back();
    Visit& top = visits[descent.back()];
    top.low = std::min(top.low, visit.low);
    if (visit.low < top.order) continue;

    std::vector<int> block = {descent.back()};
    int longest = 0, second = 0;  // the two best ways down out of the block
    for (; block.back() != cell; pending.pop_back()) {
      block.push_back(pending.back());
      second = std::max(second, std::min(longest, visits[pending.back()].below));
      longest = std::max(longest, visits[pending.back()].below);
    }
    const Room own = room_by_colour(board, block);
    room.cycle = std::max(room.cycle, own.cycle);
    room.path = std::max(room.path, own.path + longest + std::max(second, top.below));
    top.below = std::max(top.below, own.path - 1 + longest);
  }
  return room;
}

// For each m, the fewest moves of a walk through m distinct apples, by Held and Karp's table over
// sets. A closed walk starts and ends at its set's first apple.
std::vector<int> shortest_walks(const std::vector<std::vector<int>>& between, bool closed) {
  const int apples = static_cast<int>(between.size());
  std::vector<int> shortest(apples + 1, kNever);
  std::vector<std::int16_t> ending_at(apples << apples, kNever);
  for (unsigned set = 1; set < 1U << apples; ++set) {
    const int first = std::countr_zero(set), size = std::popcount(set);
    for (unsigned lasts = closed && size > 1 ? set & (set - 1) : set; lasts; lasts &= lasts - 1) {
      const int last = std::countr_zero(lasts);
      const unsigned rest = set ^ 1U << last;
      int moves = size == 1 ? 0 : kNever;
      for (unsigned others = rest; others; others &= others - 1) {
        const int before = std::countr_zero(others);
        moves = std::min(moves, ending_at[rest * apples + before] + between[last][before]);
      }
      ending_at[set * apples + last] = static_cast<std::int16_t>(moves);
      shortest[size] = std::min(shortest[size], moves + (closed ? between[last][first] : 0));
    }
  }
  return shortest;
}

// Lower bounds on the move that makes each meal.
class Timetable {
 public:
  Timetable(const Board& board, const Reach& reach)
      : apples_(static_cast<int>(reach.apples.size())) {
    for (const int apple : reach.apples) first_ = std::min(first_, reach.distance[apple]);
    first_ = std::max(first_, 1);
    if (apples_ > kMostApplesToTour) return;
    std::vector<std::vector<int>> between;
    for (const int from : reach.apples) {
      const std::vector<int> distance = distances_from(board, from);
      between.emplace_back();
      for (const int to : reach.apples) between.back().push_back(distance[to]);
    }
    paths_ = shortest_walks(between, false);
    tours_ = shortest_walks(between, true);
  }

  // The earliest move for one more meal, if it may be the fatal one under the tail.
  int add_meal() {
    const int as_last = earliest(true);
    survived_.push_back(earliest(false));
    return as_last;
  }

 private:
  // Looking back from meal n, either all meals are on distinct apples, or there is a latest meal i
  // whose apple is eaten again, at meal j. The head then needs the snake's length at j, and an even
  // number of moves, to tour meals i to j; those from j to n are a path.
  int earliest(bool may_die) const {
    const int n = static_cast<int>(survived_.size());
    const auto length = [&](int meal) { return kStartLength + meal - (may_die && meal == n); };
    const int soonest = std::max(first_, survived_[n - 1] + 1);
    if (paths_.empty()) {
      return n > apples_ ? std::max(soonest, survived_[n - apples_] + length(n)) : soonest;
    }
    int best = n <= apples_ ? first_ + paths_[n] : kNever;
    for (int i = std::max(1, n - apples_); i < n; ++i) {
      for (int j = i + 1; j <= n; ++j) {
        const int lap = std::max(tours_[j - i], length(j) + length(j) % 2);
        best = std::min(best, survived_[i] + lap + paths_[n - j + 1]);
      }
    }
    return std::max(soonest, best);
  }

  int apples_;
  int first_ = kNever;
  std::vector<int> paths_, tours_;   // by number of apples; empty if there are too many
  std::vector<int> survived_ = {0};  // by meal, for one that the snake survives
};

}  // namespace

int bound(const Board& board) {
  const Reach reach(board);
  const int apples = static_cast<int>(reach.apples.size());
  if (apples == 0) return 0;

  // The snake starts 3 long, and the last bite needs no room.
  const int longest = room_by_colour(board, reach.cells).path;
  std::vector<int> earliest = {0};  // the first move that can eat the n-th apple
  int best = 0;
  for (int n = 1; n <= longest - 2; ++n) {
    int move = earliest[n - 1] + 1;
    // Of any apples + 1 bites in a row, two share a cell, a body length of moves apart.
    if (n > apples) move = std::max(move, earliest[n - apples] + n - apples + kStartLength);
    if (move > kMaxMoves) break;
    earliest.push_back(move);
    best = std::max(best, kApplePoints * n - move);
  }
  return best;
}

int tight_bound(const Board& board) {
  const Reach reach(board);
  const int apples = static_cast<int>(reach.apples.size());
  if (apples == 0) return 0;

  // Before its last meal the snake lies along a path. Its last apples + 1 meals come back to a
  // cell, so it has gone round a cycle at least as long as it was at the first of them.
  const Room room = room_by_blocks(board);
  const int longest = std::min(room.path, room_by_colour(board, reach.cells).path);
  const int meals = std::min(longest - 2, apples + std::max(0, room.cycle - kStartLength));
  Timetable timetable(board, reach);
  int best = 0;
  for (int n = 1; n <= meals; ++n) {
    const int move = timetable.add_meal();
    if (move > kMaxMoves) break;
    best = std::max(best, kApplePoints * n - move);
  }
  return best;
}

}  // namespace referee::snake
