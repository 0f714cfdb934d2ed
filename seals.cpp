// Scientist seals stranded upon an iceberg.
//
// The problem. A seal slides in a straight line until the next cell holds another seal, or until
// it meets the ocean and drowns. Find moves that bring the daddy seal to rest on the transmitter.
//
// The idea. Suppose that a seal, once it has stood on a cell, could be found there ever after.
// That relaxed game is solved in one sweep over the ice, and guides two searches that take turns:
//   - The Prover is A*. The relaxed game bounds the moves left and exposes dead ends, so its
//     answers, "shortest" and "unsolvable", are proofs. It is quick if seals or moves are few.
//   - The Scout is greedy. It draws up a relaxed plan that asks little of each seal, plays what it
//     can of it, and plans again. It proves nothing, but finds long routes among 27 seals at once.
// Turns are measured in work done, never in time, so a map always gets the same route.
//
// The file.
//   Reading a map       parse
//   The rules           Iceberg, slide, MoveFinder
//   Routes              named, tidy
//   Limits              Budget
//   Positions seen      Tree
//   Proving             Reach, Prover
//   Scouting            Planner, Scout
//   Solving             solve
//   The command line    run

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <chrono>
#include <climits>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <memory_resource>
#include <optional>
#include <queue>
#include <random>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <vector>

namespace seals {

// ---- Reading a map ------------------------------------------------------------------------------

constexpr int kMaxSide = 1000;
constexpr size_t kMaxInputBytes = 8 << 20;

using Puzzle = std::vector<std::string>;  // the rows

struct BadInput : std::runtime_error {
  BadInput(int line, const std::string& cause) : std::runtime_error(cause), line(line) {}
  int line;
};

struct Line {
  int number;
  std::string_view text;
};

bool is_seal(char c) { return c == 'D' || (c >= 'a' && c <= 'z'); }

std::string_view trim(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (std::string_view blank : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

// The lines that are not blank, trimmed. LF, CRLF and CR each end a line.
// The header and one row too many are enough to tell what is wrong with a longer file.
std::vector<Line> split_lines(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Line> lines;
  for (int number = 1; !text.empty() && lines.size() < kMaxSide + 2; ++number) {
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    const size_t length = std::ranges::find_if(text, ends_line) - text.begin();
    const std::string_view line = trim(text.substr(0, length));
    if (!line.empty()) lines.push_back({number, line});
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
  }
  return lines;
}

std::pair<int, int> parse_header(const Line& header) {
  std::string_view rest = header.text;
  const auto take = [&](const char* alphabet) {
    const std::string_view taken = rest.substr(0, rest.find_first_not_of(alphabet));
    rest.remove_prefix(taken.size());
    return taken;
  };
  const auto width = take("0123456789"), gap = take(" \t,"), height = take("0123456789");
  if (width.empty() || height.empty() || !rest.empty() || std::ranges::count(gap, ',') > 1)
    throw BadInput(header.number, "expected the header WIDTH,HEIGHT");
  const auto side = [&](std::string_view digits) {
    int value = 0;
    for (char digit : digits) value = std::min(value * 10 + (digit - '0'), kMaxSide + 1);
    if (value < 1 || value > kMaxSide)
      throw BadInput(header.number, "width and height must be from 1 to 1000");
    return value;
  };
  return {side(width), side(height)};
}

void check_not_snake(const Line& header, std::span<const Line> rows) {
  const auto has = [](const Line& line, char c) { return line.text.find(c) != line.text.npos; };
  const std::string cause = "this looks like a snake board, not a seals map";
  bool has_seals_mark = has(header, ',');
  for (const Line& row : rows) {
    if (has(row, '+')) throw BadInput(row.number, cause);
    has_seals_mark = has_seals_mark || has(row, 'D') || has(row, '*');
  }
  if (!has_seals_mark) throw BadInput(header.number, cause);
}

void check_shape(const Line& header, std::span<const Line> rows, size_t width, size_t height) {
  using std::to_string;
  const auto fits = [&](size_t across, size_t down) {
    return rows.size() == down &&
           std::ranges::all_of(rows, [&](const Line& row) { return row.text.size() == across; });
  };
  if (!fits(width, height) && fits(height, width))
    throw BadInput(header.number, "width and height are swapped: the rows fit " +
                                      to_string(height) + "," + to_string(width));
  for (size_t y = 0; y < rows.size(); ++y) {
    const auto [number, text] = rows[y];
    for (size_t x = 0; x < text.size(); ++x)
      if (text[x] != '.' && text[x] != '#' && text[x] != '*' && !is_seal(text[x]))
        throw BadInput(number, "unexpected character in column " + to_string(x + 1) +
                                   ": a map holds only . # * D and a to z");
    if (text.size() != width)
      throw BadInput(number,
                     "row has " + to_string(text.size()) + " cells, expected " + to_string(width));
    if (y == height) throw BadInput(number, "extra row: expected " + to_string(height) + " rows");
  }
  if (rows.size() < height)
    throw BadInput(rows.empty() ? header.number : rows.back().number,
                   "found " + to_string(rows.size()) + " rows, expected " + to_string(height));
}

void check_pieces(const Line& header, std::span<const Line> rows) {
  std::string found;
  for (size_t y = 0; y < rows.size(); ++y) {
    const auto [number, text] = rows[y];
    for (size_t x = 0; x < text.size(); ++x) {
      const char c = text[x];
      if (c != '.' && (y == 0 || x == 0 || y + 1 == rows.size() || x + 1 == text.size()))
        throw BadInput(number, "the border must be all ocean");
      if (c == '.' || c == '#') continue;
      if (found.find(c) != found.npos)
        throw BadInput(number, c == '*'   ? "repeated transmitter"
                               : c == 'D' ? "repeated daddy seal D"
                                          : std::string("repeated seal ") + c);
      found += c;
    }
  }
  if (found.find('D') == found.npos) throw BadInput(header.number, "no daddy seal (D)");
  if (found.find('*') == found.npos) throw BadInput(header.number, "no transmitter (*)");
}

Puzzle parse(std::string_view text) {
  if (text.size() > kMaxInputBytes) throw BadInput(1, "the input is larger than 8 MiB");
  if (text.find('\0') != text.npos)
    throw BadInput(1, "NUL byte: if this is UTF-16 text, save it as UTF-8");
  const std::vector<Line> lines = split_lines(text);
  if (lines.empty()) throw BadInput(1, "the input is empty: expected the header WIDTH,HEIGHT");
  const Line& header = lines.front();
  const auto rows = std::span(lines).subspan(1);
  const auto [width, height] = parse_header(header);
  check_not_snake(header, rows);
  check_shape(header, rows, width, height);
  check_pieces(header, rows);
  Puzzle puzzle;
  for (const Line& row : rows) puzzle.emplace_back(row.text);
  return puzzle;
}

// ---- The rules ----------------------------------------------------------------------------------

template <class T>
using Vector = std::pmr::vector<T>;  // counted against the memory limit; see Budget

using Cell = int32_t;  // row * width + column, within the Iceberg
constexpr Cell kDrowned = INT32_MAX;
constexpr int kMaxSeals = 27;
constexpr int kDaddy = 0;
constexpr int kNone = -1;

// Where each seal is, the daddy first. Helpers are interchangeable, so the searches keep them
// sorted, which also puts the drowned and the absent last.
using Position = std::array<Cell, kMaxSeals>;

std::span<const Cell> living(const Position& position) {
  return {position.begin(), std::ranges::find(position, kDrowned)};
}

int seal_on(const Position& position, Cell cell) {
  return std::ranges::find(position, cell) - position.begin();
}

// A direction's axis is direction / 2, and the odd directions lead to higher cells.
constexpr std::string_view kDirections = "UDLR";
constexpr std::array kAxes = {0, 1};

// The part of the map that matters. A seal only ever stops between its own cell and another
// seal's, so play never leaves the box around the pieces, and the rest of the map is dropped.
struct Iceberg {
  explicit Iceberg(const Puzzle& rows) {
    int top = kMaxSide, bottom = 0, left = kMaxSide, right = 0;
    for (int y = 0; y < std::ssize(rows); ++y)
      for (int x = 0; x < std::ssize(rows[y]); ++x)
        if (rows[y][x] == '*' || is_seal(rows[y][x])) {
          top = std::min(top, y), bottom = y;
          left = std::min(left, x), right = std::max(right, x);
        }
    const int width = right - left + 1;
    stride = {width, 1};
    start.fill(kDrowned);
    lanes.resize(width * (bottom - top + 1));
    for (int y = top, cell = 0; y <= bottom; ++y)
      for (int x = left; x <= right; ++x, ++cell) {
        const char c = rows[y][x];
        if (c == '.') continue;
        lanes[cell][0] = y > top && rows[y - 1][x] != '.' ? lanes[cell - width][0] : lane_count++;
        lanes[cell][1] = x > left && rows[y][x - 1] != '.' ? lanes[cell - 1][1] : lane_count++;
        if (c == '*') goal = cell;
        if (c == 'D') start[kDaddy] = cell;
        if (c >= 'a') start[names.size()] = cell, names += c;
      }
  }

  // A lane is an unbroken line of ice. Two seals can meet only if they share one.
  Vector<std::array<int, 2>> lanes;  // by cell and axis
  int lane_count = 0;
  std::array<int, 2> stride;  // from a cell to the next, by axis
  Cell goal = 0;
  Position start;
  std::string names = "D";  // of the seals in `start`
};

// Where a seal comes to rest.
Cell slide(const Iceberg& ice, const Position& position, int seal, int direction) {
  const int axis = direction / 2, sign = direction % 2 ? 1 : -1;
  const Cell from = position[seal];
  int gap = INT_MAX;
  for (Cell cell : position)
    if (cell != kDrowned && (cell - from) * sign > 0 &&
        ice.lanes[cell][axis] == ice.lanes[from][axis])
      gap = std::min(gap, (cell - from) * sign);
  return gap == INT_MAX ? kDrowned : from + (gap - ice.stride[axis]) * sign;
}

struct Move {
  Cell from, to;
  bool operator==(const Move&) const = default;
};

// Plays a move and keeps the helpers sorted.
Position after(Position position, Move move) {
  int seal = seal_on(position, move.from);
  if (seal != kDaddy) {
    for (; seal > 1 && position[seal - 1] > move.to; --seal) position[seal] = position[seal - 1];
    for (; seal + 1 < kMaxSeals && position[seal + 1] < move.to; ++seal)
      position[seal] = position[seal + 1];
  }
  position[seal] = move.to;
  return position;
}

// Lists the moves worth trying, in time linear in the seals: every slide, but few drownings.
//
// Drowning only helps by clearing a way, so it can be put off, at no cost, until the seal stands
// between two others. Till then it is in no slide's way and has two free sides, of which one move
// closes at most one. It can still bar another's way to the ocean, which matters only if that one
// is shut in on all four sides; then every drowning is tried.
class MoveFinder {
 public:
  explicit MoveFinder(const Iceberg& ice) : ice_(ice), last_in_lane_(ice.lane_count, kNone) {}

  // The list lasts until the next call.
  const Vector<Move>& operator()(const Position& position) {
    constexpr int kUpDown = 3, kLeftRight = 12, kAllSides = 15;
    const int count = living(position).size();
    Position cells = position;  // in reading order, once the daddy has sunk to his place
    for (int i = 1; i < count && cells[i] < cells[i - 1]; ++i) std::swap(cells[i], cells[i - 1]);
    std::array<uint8_t, kMaxSeals> blocked{};  // a bit for each direction
    moves_.clear();
    for (int i = 0; i < count; ++i)
      for (int axis : kAxes) {
        const int other = std::exchange(last_in_lane_[ice_.lanes[cells[i]][axis]], i);
        if (other == kNone) continue;
        blocked[i] |= 1 << (2 * axis);
        blocked[other] |= 2 << (2 * axis);
        const int stride = ice_.stride[axis];
        if (cells[other] + stride == cells[i]) continue;
        moves_.push_back({cells[other], cells[i] - stride});
        moves_.push_back({cells[i], cells[other] + stride});
      }
    const bool any_shut_in = std::ranges::find(blocked, kAllSides) != blocked.end();
    for (int i = 0; i < count; ++i) {
      for (int lane : ice_.lanes[cells[i]]) last_in_lane_[lane] = kNone;
      const bool between = !(~blocked[i] & kUpDown) || !(~blocked[i] & kLeftRight);
      if ((between || any_shut_in) && blocked[i] != kAllSides && cells[i] != position[kDaddy])
        moves_.push_back({cells[i], kDrowned});
    }
    return moves_;
  }

 private:
  const Iceberg& ice_;
  Vector<int> last_in_lane_;
  Vector<Move> moves_;
};

// ---- Routes -------------------------------------------------------------------------------------

struct Step {
  int seal, direction;
};
using Route = std::vector<Step>;

// Gives the anonymous moves of a search their seals and directions.
Route named(const Iceberg& ice, std::span<const Move> moves) {
  Route route;
  Position position = ice.start;
  for (Move move : moves) {
    Step step{seal_on(position, move.from), 0};
    while (slide(ice, position, step.seal, step.direction) != move.to) ++step.direction;
    route.push_back(step);
    position[step.seal] = move.to;
  }
  return route;
}

// What is left of a route without one step, if that still wins.
std::optional<Route> without(const Iceberg& ice, const Route& route, size_t skipped) {
  Route rest;
  Position position = ice.start;
  for (size_t i = 0; i < route.size(); ++i) {
    const auto [seal, direction] = route[i];
    if (i == skipped || position[seal] == kDrowned) continue;
    position[seal] = slide(ice, position, seal, direction);
    rest.push_back(route[i]);
    if (position[kDaddy] == ice.goal) return rest;
  }
  return std::nullopt;
}

// Leaves out steps until none can be spared.
Route tidy(const Iceberg& ice, Route route) {
  for (size_t i = route.size(); i-- > 0;)
    if (auto shorter = without(ice, route, i)) route = *shorter, i = route.size();
  return route;
}

std::string to_text(const Iceberg& ice, const Route& route) {
  std::string text;
  for (Step step : route) text += {ice.names[step.seal], ',', kDirections[step.direction], '\n'};
  return text;
}

// ---- Limits -------------------------------------------------------------------------------------

struct Options {
  bool shortest = false;
  double seconds = 60;
  double mebibytes = 2048;
  bool show_progress = false;
};

struct LimitReached : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Counts work and watches the clock. While it lives, every std::pmr container draws its memory
// from here, so the searches need no checks of their own.
class Budget : public std::pmr::memory_resource {
 public:
  explicit Budget(const Options& options) : options_(options) {}
  Budget(const Budget&) = delete;
  ~Budget() override {
    std::pmr::set_default_resource(upstream_);
    if (seconds_shown_ > 0) std::fputs("\r\033[K", stderr);
  }

  // A unit of work is roughly ten nanoseconds.
  int64_t work() const { return work_; }

  void spend(int64_t work) {
    work_ += work;
    if (work_ < next_look_at_clock_) return;
    next_look_at_clock_ = work_ + 50'000;
    const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
    if (seconds > options_.seconds)
      throw LimitReached("stopped at the time limit; raise it with --time");
    if (options_.show_progress && seconds >= seconds_shown_ + 1)
      std::fprintf(stderr, "\rsearching: %d s, %zu MiB, no route under %d moves\033[K",
                   ++seconds_shown_, bytes_ >> 20, proven_);
  }

  void note_proven(int length) { proven_ = length; }

 private:
  using Clock = std::chrono::steady_clock;

  void* do_allocate(size_t bytes, size_t alignment) override {
    if (static_cast<double>(bytes_ + bytes) > options_.mebibytes * (1 << 20))
      throw LimitReached("stopped at the memory limit; raise it with --memory");
    bytes_ += bytes;
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, size_t bytes, size_t alignment) override {
    bytes_ -= bytes;
    upstream_->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  Options options_;
  memory_resource* upstream_ = std::pmr::set_default_resource(this);
  Clock::time_point started_ = Clock::now();
  int64_t work_ = 0, next_look_at_clock_ = 0;
  size_t bytes_ = 0;
  int seconds_shown_ = 0, proven_ = 0;
};

// ---- Positions seen -----------------------------------------------------------------------------

struct Node {
  const Position* position = nullptr;
  const Node* parent = nullptr;
  Move move{};  // from the parent
  int depth = INT_MAX;
  bool expanded = false;
};

// Every position that a search has met, with the shortest way there so far.
class Tree {
 public:
  explicit Tree(const Position& start) : root_(&at(start)) { root_->depth = 0; }

  Node* root() { return root_; }

  // The node that a move leads to, and whether this is the best way there yet.
  std::pair<Node*, bool> play(const Node* parent, Move move) {
    Node& node = at(after(*parent->position, move));
    const bool better = parent->depth + 1 < node.depth;
    if (better) node.parent = parent, node.move = move, node.depth = parent->depth + 1;
    return {&node, better};
  }

 private:
  struct Hash {
    size_t operator()(const Position& position) const {
      uint64_t hash = 0;
      for (Cell cell : living(position)) hash = (hash + cell) * 0x9E3779B97F4A7C15;
      return hash;
    }
  };
  using Nodes = std::pmr::unordered_map<Position, Node, Hash>;

  Node& at(const Position& position) {
    auto& [key, node] = *nodes_.try_emplace(position).first;
    node.position = &key;
    return node;
  }

  // The table lives in the arena and goes with it, which saves a visit to millions of nodes.
  std::pmr::monotonic_buffer_resource arena_;
  Nodes& nodes_ = *std::pmr::polymorphic_allocator<>(&arena_).new_object<Nodes>();
  Node* root_;
};

Route route_to(const Iceberg& ice, const Node* node) {
  std::vector<Move> moves;
  for (; node->parent; node = node->parent) moves.push_back(node->move);
  std::ranges::reverse(moves);
  return tidy(ice, named(ice, moves));
}

// ---- Proving ------------------------------------------------------------------------------------

// The relaxed game, played in rounds: in each, any seal may stop against any other in its lane,
// from and against every cell reached in earlier rounds, passing through whatever lies between.
// By induction, a cell that real play fills on move n is reached by round n. So the round in which
// the daddy reaches the goal is a lower bound, and if he never does, the position is lost.
class Reach {
 public:
  Reach(const Iceberg& ice, Budget& budget)
      : ice_(ice), budget_(budget), marks_(ice.lanes.size()), spans_(ice.lane_count) {}

  // The bound, or kNone if the position is lost or needs `limit` moves or more.
  // Linear in the cells reached.
  int rounds(const Position& position, int limit) {
    budget_.spend(20 + 2 * std::ssize(stops_));
    for (Stop stop : stops_) {
      marks_[stop.cell] = {};
      for (int lane : ice_.lanes[stop.cell]) spans_[lane] = {};
    }
    stops_.clear();
    for (Cell cell : living(position)) reach(cell, cell == position[kDaddy]);
    size_t next = 0;
    for (int round = 0; round < limit && next < stops_.size(); ++round) {
      if (marks_[ice_.goal].reached[true]) return round;
      if (round + 1 == limit) break;
      for (const size_t end = stops_.size(); next < end; ++next) spread(stops_[next]);
    }
    return kNone;
  }

 private:
  struct Stop {
    Cell cell;
    bool daddy;
  };
  struct Marks {
    std::array<bool, 2> reached, spread;  // by a helper, by the daddy
  };
  struct Span {  // the outermost cells of a lane that a slide can start from
    Cell low = INT32_MAX, high = kNone;
  };

  void reach(Cell cell, bool daddy) {
    if (!std::exchange(marks_[cell].reached[daddy], true)) stops_.push_back({cell, daddy});
  }

  // Anyone blocks a helper, but only a helper blocks the daddy.
  bool blocks(Cell cell, bool daddy) const {
    return marks_[cell].spread[false] || (!daddy && marks_[cell].spread[true]);
  }

  void spread(Stop stop) {
    const auto [cell, daddy] = stop;
    marks_[cell].spread[daddy] = true;
    for (int axis : kAxes) {
      const int stride = ice_.stride[axis];
      auto& spans = spans_[ice_.lanes[cell][axis]];
      // As a blocker, it stops the seals on either side.
      for (bool mover : {false, true}) {
        if (mover && daddy) continue;
        if (spans[mover].low < cell - stride) reach(cell - stride, mover);
        if (spans[mover].high > cell + stride) reach(cell + stride, mover);
      }
      // As a mover, it adds only the stops that no earlier mover could slide to.
      const Cell first = std::min(spans[0].low, spans[1].low);
      const Cell last = std::max(spans[0].high, spans[1].high);
      Span& own = spans[daddy];
      for (Cell to = cell + stride; to <= own.low && to < last; to += stride)
        if (blocks(to + stride, daddy)) reach(to, daddy);
      for (Cell to = cell - stride; to >= own.high && to > first; to -= stride)
        if (blocks(to - stride, daddy)) reach(to, daddy);
      own = {std::min(own.low, cell), std::max(own.high, cell)};
    }
  }

  const Iceberg& ice_;
  Budget& budget_;
  Vector<Marks> marks_;                // by cell
  Vector<std::array<Span, 2>> spans_;  // by lane, for helpers and for the daddy
  Vector<Stop> stops_;                 // in the order reached
};

int length_to_beat(const std::optional<Route>& best) { return best ? best->size() : INT_MAX; }

// A* that can be paused. One real move gains at most one round, so the bound is consistent, and
// a position is first expanded by a shortest way to it.
class Prover {
 public:
  Prover(const Iceberg& ice, Budget& budget)
      : ice_(ice), budget_(budget), find_moves_(ice), reach_(ice, budget), tree_(ice.start) {
    enqueue(tree_.root(), INT_MAX);
  }

  // Searches until the work reaches `pause`. Returns true once the matter is settled: `best` is
  // then a shortest route, or empty if there is none.
  bool advance(int64_t pause, std::optional<Route>& best) {
    for (; length_ < std::min<int>(open_.size(), length_to_beat(best)); ++length_) {
      budget_.note_proven(length_);
      while (!open_[length_].empty()) {
        if (budget_.work() >= pause) return false;
        Node* node = open_[length_].back();  // the deepest first, to finish the last length early
        open_[length_].pop_back();
        if (std::exchange(node->expanded, true)) continue;
        if ((*node->position)[kDaddy] == ice_.goal) {
          best = route_to(ice_, node);
          return true;
        }
        for (Move move : find_moves_(*node->position))
          if (const auto [child, better] = tree_.play(node, move); better)
            enqueue(child, length_to_beat(best));
      }
    }
    return true;
  }

 private:
  void enqueue(Node* node, int to_beat) {
    const int left = reach_.rounds(*node->position, to_beat - node->depth);
    if (left == kNone) return;
    open_.resize(std::max<int>(open_.size(), node->depth + left + 1));
    open_[node->depth + left].push_back(node);
  }

  const Iceberg& ice_;
  Budget& budget_;
  MoveFinder find_moves_;
  Reach reach_;
  Tree tree_;
  Vector<Vector<Node*>> open_;  // by the least length of a route through them
  int length_ = 0;              // no shorter route exists
};

// ---- Scouting -----------------------------------------------------------------------------------

using SealSet = uint32_t;  // a bit for each index into a Position

struct Slide {
  Move move;
  Cell blocker;
};

struct Plan {
  int cost;
  SealSet obstacles;     // the seals that stand in a slide's way
  Vector<Slide> slides;  // each after those that it builds on

  bool has(Move move) const { return std::ranges::count(slides, move, &Slide::move) > 0; }
  bool leans_on(Cell cell) const { return std::ranges::count(slides, cell, &Slide::blocker) > 0; }
};

// The relaxed game again, now with prices. Dijkstra's algorithm finds the cheapest stop of a
// helper, and of the daddy, on each cell: the price of a mover, plus that of a blocker, plus the
// slide. Left at that, a plan would have one handy seal in ten places at once. So each stop
// remembers the seals that it uses up, and a slide pays a fine for each sign that it would fail in
// real play. The fines are tuned, not derived; no proof rests on them.
class Planner {
 public:
  Planner(const Iceberg& ice, Budget& budget)
      : ice_(ice),
        budget_(budget),
        prices_(ice.lanes.size(), {kUnreached, kUnreached}),
        lanes_(ice.lane_count) {}

  // A plan built on stops that cost less than `horizon`, if there is one.
  std::optional<Plan> plan(const Position& position, int horizon) {
    start_from(position);
    for (int cost = 0; cost < std::min<int>(horizon, by_cost_.size()); ++cost) {
      // A plan is a mover and a blocker, so by half its cost most cheaper ones have turned up.
      if (win_ != kNone && 2 * cost >= stops_[win_].cost) break;
      for (int index : by_cost_[cost]) settle(index);
    }
    if (win_ == kNone) return std::nullopt;
    Plan plan{stops_[win_].cost, stops_[win_].obstacles, {}};
    collect(stops_[win_], plan);
    return plan;
  }

  // Mild fines let a cheap but hopeless plan hide the true ones; harsh fines hide the daring ones.
  void set_severity(int severity) { severity_ = severity; }

 private:
  static constexpr int kSlide = 2;
  static constexpr int kObstacleFine = 6;  // for each seal that must first get out of the way
  static constexpr int kClashFine = 8;     // for each seal that both mover and blocker use up
  static constexpr int kTwinFine = 26;     // on top of that, if the mover is such a seal
  static constexpr int kNoTurnFine = 12;   // for a mover that slides along the lane he arrived by
  static constexpr int kShyFine = 20;      // for moving a seal in `shy_`
  static constexpr int kUnreached = UINT16_MAX;

  struct Stop {
    Cell cell = 0;
    int seal = 0;
    int cost = 0;
    int mover = kNone, blocker = kNone, axis = kNone;  // the last slide, made of two other stops
    SealSet used = 0;  // this seal, and those moved to bring him here
    SealSet obstacles = 0;
    uint64_t slides = 0;  // a one-bit fingerprint of each slide that leads here

    bool daddy() const { return seal == kDaddy; }
    bool planned() const { return mover != kNone; }  // otherwise the seal is there already
  };
  struct Lane {
    Vector<int> stops;  // the settled ones, cheapest first
    SealSet seals = 0;  // the seals that are really there
  };

  void start_from(const Position& position) {
    for (const Stop& stop : stops_) {
      prices_[stop.cell][stop.daddy()] = kUnreached;
      by_cost_[stop.cost].clear();
      for (int lane : ice_.lanes[stop.cell]) lanes_[lane].stops.clear(), lanes_[lane].seals = 0;
    }
    stops_.clear();
    win_ = kNone;
    for (Cell cell : living(position)) {
      const int seal = stops_.size();
      add({.cell = cell, .seal = seal, .used = SealSet{1} << seal});
      for (int lane : ice_.lanes[cell]) lanes_[lane].seals |= SealSet{1} << seal;
    }
    const SealSet half = random_();
    shy_ = half & random_();
  }

  void add(const Stop& stop) {
    if (stop.daddy() && stop.cell == ice_.goal) win_ = stops_.size();
    prices_[stop.cell][stop.daddy()] = stop.cost;
    if (stop.cost >= std::ssize(by_cost_)) by_cost_.resize(stop.cost + 1);
    by_cost_[stop.cost].push_back(stops_.size());
    stops_.push_back(stop);
  }

  // Pairs a stop with the others in its two lanes, unless a cheaper one has replaced it.
  void settle(int index) {
    const Stop stop = stops_[index];
    if (stop.cost > prices_[stop.cell][stop.daddy()]) return;
    for (int axis : kAxes) {
      Vector<int>& others = lanes_[ice_.lanes[stop.cell][axis]].stops;
      for (int other : others) offer(other, index, axis), offer(index, other, axis);
      others.push_back(index);
      budget_.spend(4 + 2 * std::ssize(others));
    }
  }

  // Adds the stop that a slide makes, if it is the cheapest on its cell so far.
  void offer(int mover_index, int blocker_index, int axis) {
    const Stop &mover = stops_[mover_index], &blocker = stops_[blocker_index];
    const Cell to = blocker.cell + (mover.cell < blocker.cell ? -1 : 1) * ice_.stride[axis];
    if (mover.cell == blocker.cell || mover.cell == to) return;
    const int to_beat = prices_[to][mover.daddy()];
    int cost = mover.cost + blocker.cost + kSlide;
    if (cost >= to_beat || (mover.daddy() && blocker.daddy())) return;
    cost += severity_ * fines(mover, blocker, axis);
    if (cost >= to_beat) return;

    const SealSet used = mover.used | (blocker.planned() ? blocker.used : 0);
    SealSet obstacles = 0;
    const auto [low, high] = std::minmax(mover.cell, blocker.cell);
    for (SealSet rest = lanes_[ice_.lanes[to][axis]].seals & ~used; rest; rest &= rest - 1) {
      const Stop& seal = stops_[std::countr_zero(rest)];
      if (low < seal.cell && seal.cell < high) obstacles |= seal.used, cost += kObstacleFine;
    }
    if (cost >= to_beat) return;
    add({to, mover.seal, cost, mover_index, blocker_index, axis, used | obstacles,
         mover.obstacles | blocker.obstacles | obstacles,
         mover.slides | blocker.slides | uint64_t{1} << stops_.size() % 64});
  }

  int fines(const Stop& mover, const Stop& blocker, int axis) const {
    int fine = 0;
    if (mover.axis == axis) fine += kNoTurnFine;
    if (!mover.planned() && (mover.used & shy_)) fine += kShyFine;
    const SealSet both = mover.used & blocker.used;
    if (!both) return fine;
    if (both >> mover.seal & 1) fine += kTwinFine;
    // A slide that both of them build on is no clash.
    const int clashes = std::popcount(both) - std::popcount(mover.slides & blocker.slides);
    return fine + kClashFine * std::max(clashes, 0);
  }

  // Adds the slides that lead to a stop.
  void collect(const Stop& stop, Plan& plan) const {
    if (!stop.planned()) return;
    const Stop &mover = stops_[stop.mover], &blocker = stops_[stop.blocker];
    if (plan.has({mover.cell, stop.cell})) return;
    collect(blocker, plan);
    collect(mover, plan);
    plan.slides.push_back({{mover.cell, stop.cell}, blocker.cell});
  }

  const Iceberg& ice_;
  Budget& budget_;
  Vector<std::array<uint16_t, 2>> prices_;  // the least so far: by cell, for a helper and the daddy
  Vector<Lane> lanes_;
  Vector<Stop> stops_;                    // the seals themselves first
  std::pmr::deque<Vector<int>> by_cost_;  // a deque, since it grows while one bucket is read
  int win_ = kNone;                       // the cheapest stop of the daddy on the goal
  SealSet shy_ = 0;  // a quarter of the seals, drawn anew for each plan so that plans vary
  int severity_ = 1;
  std::minstd_rand random_;
};

// Greedy best-first search along the Planner's plans. A move can seldom be taken back, so an early
// mistake dooms all that follows: the Scout makes many short trips from the start instead of one
// long one, and the Planner's whims send each trip another way.
class Scout {
 public:
  Scout(const Iceberg& ice, Budget& budget)
      : ice_(ice), budget_(budget), find_moves_(ice), planner_(ice, budget) {}

  // Looks for a route better than `best`, for one trip or until the work reaches `deadline`.
  void trip(int number, int64_t deadline, std::optional<Route>& best) {
    int plans = 200 + 15 * number;
    planner_.set_severity(1 << number % 3);
    const auto first = planner_.plan(ice_.start, 4 * plans);  // longer trips look further
    if (!first) return;
    Tree tree(ice_.start);
    leads_ = {};
    follow(tree, tree.root(), *first);
    while (plans > 0 && !leads_.empty() && budget_.work() < deadline) {
      const Lead lead = leads_.top();
      leads_.pop();
      Node* node = tree.play(lead.parent, lead.move).first;
      if (std::exchange(node->expanded, true)) continue;
      if ((*node->position)[kDaddy] == ice_.goal) {
        const Route route = route_to(ice_, node);
        if (std::ssize(route) < length_to_beat(best)) best = route;
        break;
      }
      if (node->depth + 1 >= length_to_beat(best)) continue;
      --plans;
      if (const auto plan = planner_.plan(*node->position, lead.cost + kSetback))
        follow(tree, node, *plan);
    }
  }

 private:
  static constexpr int kSetback = 40;     // a plan much dearer than the last is not worth finding
  static constexpr int kStrayEvery = 41;  // one move in so many counts as planned regardless

  // A move not yet tried. Plans are dear, so it is ranked by the cost of its parent's.
  struct Lead {
    bool last_resort;
    int cost;
    int64_t order;
    const Node* parent;
    Move move;

    bool operator>(const Lead& other) const {
      return std::tie(last_resort, cost, order) >
             std::tie(other.last_resort, other.cost, other.order);
    }
  };

  // Turns a position's moves into leads, those of the plan first.
  void follow(Tree& tree, const Node* node, Plan plan) {
    for (Move move : find_moves_(*node->position)) {
      const bool clears_way =
          move.to == kDrowned && plan.obstacles >> seal_on(*node->position, move.from) & 1;
      const bool promising = plan.has(move) || clears_way || lead_count_ % kStrayEvery == 0;
      leads_.push({!promising, plan.cost, lead_count_++, node, move});
    }
    // Ahead of those single moves comes as much of the plan as can be played straight off.
    for (;;) {
      const Vector<Move>& legal = find_moves_(*node->position);
      const auto next = std::ranges::find_if(plan.slides, [&](const Slide& slide) {
        return std::ranges::count(legal, slide.move) > 0 && !plan.leans_on(slide.move.from);
      });
      if (next == plan.slides.end()) break;
      node = tree.play(node, next->move).first;
      plan.slides.erase(next);
    }
    if (node->parent) leads_.push({false, plan.cost - 1, lead_count_++, node->parent, node->move});
  }

  const Iceberg& ice_;
  Budget& budget_;
  MoveFinder find_moves_;
  Planner planner_;
  std::priority_queue<Lead, Vector<Lead>, std::greater<>> leads_;
  int64_t lead_count_ = 0;
};

// ---- Solving ------------------------------------------------------------------------------------

// The Prover goes first, since it settles small maps outright, and both take ever longer turns.
// The first route found is seldom short, so they go on for a moment to better it.
std::optional<Route> search(const Iceberg& ice, Budget& budget, bool shortest) {
  constexpr int64_t kPolish = 1'000'000;
  std::optional<Route> best;
  Prover prover(ice, budget);
  std::optional<Scout> scout;  // built only if needed
  int64_t deadline = INT64_MAX;
  for (int turn = 0; budget.work() < deadline; ++turn) {
    const int64_t prover_work = 200'000 + 50'000 * int64_t{turn};
    if (prover.advance(budget.work() + prover_work, best)) return best;
    if (!scout) scout.emplace(ice, budget);
    scout->trip(turn, deadline, best);
    if (best) deadline = std::min(deadline, budget.work() + kPolish);
  }
  if (shortest) prover.advance(INT64_MAX, best);
  return best;
}

// The route as text, or nothing if there is none. Throws LimitReached.
std::optional<std::string> solve(const Puzzle& puzzle, const Options& options) {
  Budget budget(options);
  const Iceberg ice(puzzle);
  const auto route = search(ice, budget, options.shortest);
  return route ? std::optional(to_text(ice, *route)) : std::nullopt;
}

// ---- The command line ---------------------------------------------------------------------------

enum Status { kSolved, kUnsolvable, kBadInput, kStopped };

constexpr const char* kHelp = R"(usage: seals [--shortest] [--time S] [--memory MIB] [FILE]

Prints moves that bring the daddy seal to rest on the transmitter, one a line.
Reads the map from FILE, or from standard input if FILE is - or left out.

  --shortest    find a route with the fewest moves (slower)
  --time S      give up after S seconds (default 60)
  --memory MIB  give up rather than use more than MIB mebibytes (default 2048)
  --help        show this text

Exit status: 0 solved, 1 proven unsolvable, 2 bad input or usage, 3 stopped at a limit.
)";

double positive_number(const std::string& option, const char* text) {
  char* end = nullptr;
  const double value = std::strtod(text ? text : "", &end);
  if (!(value > 0) || *end) throw std::runtime_error(option + " needs a positive number");
  return value;
}

// Stops just past the size that parse() refuses, so endless input is harmless.
std::string read_input(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (!file) throw std::runtime_error(path + ": " + std::strerror(errno));
  std::string text;
  std::array<char, 4096> block;
  while (text.size() <= kMaxInputBytes && !std::feof(file) && !std::ferror(file))
    text.append(block.data(), std::fread(block.data(), 1, block.size(), file));
  if (std::ferror(file)) throw std::runtime_error(path + ": " + std::strerror(errno));
  std::fclose(file);
  return text;
}

Status print(const char* text) {
  if (std::fputs(text, stdout) < 0 || std::fflush(stdout) != 0)
    throw std::runtime_error(std::string("cannot write the output: ") + std::strerror(errno));
  return kSolved;
}

Status fail(Status status, const std::string& message) {
  std::fprintf(stderr, "seals: %s\n", message.c_str());
  return status;
}

Status run(char** arguments) {
  std::signal(SIGPIPE, SIG_IGN);  // so that print() can report a closed pipe
  Options options{.show_progress = isatty(STDERR_FILENO) == 1};
  std::optional<std::string> path;
  std::string name;
  try {
    while (*++arguments) {
      const std::string word = *arguments;
      if (word == "--help" || word == "-h") return print(kHelp);
      if (word == "--shortest") {
        options.shortest = true;
      } else if (word == "--time") {
        options.seconds = positive_number(word, *++arguments);
      } else if (word == "--memory") {
        options.mebibytes = positive_number(word, *++arguments);
      } else if (path || (word.starts_with('-') && word != "-")) {
        return fail(kBadInput, "unexpected argument " + word + " (see seals --help)");
      } else {
        path = word;
      }
    }
    name = path.value_or("-") == "-" ? "<stdin>" : *path;
    const auto route = solve(parse(read_input(path.value_or("-"))), options);
    return route ? print(route->c_str())
                 : fail(kUnsolvable, name + ": unsolvable: no route exists");
  } catch (const BadInput& error) {
    return fail(kBadInput, name + ":" + std::to_string(error.line) + ": " + error.what());
  } catch (const LimitReached& error) {
    return fail(kStopped, name + ": " + error.what());
  } catch (const std::bad_alloc&) {
    return fail(kStopped, name + ": the system ran out of memory before the --memory limit");
  } catch (const std::runtime_error& error) {
    return fail(kBadInput, error.what());
  }
}

}  // namespace seals

int main(int, char** argv) { return seals::run(argv); }
