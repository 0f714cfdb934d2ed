// Snake charmer. A snake of length 3 starts in the corner of a board of walls and apples. An apple
// earns 100 points and a cell of length, and grows back once the snake has left it; a move costs a
// point, and there are at most 10,000. Find the run with the highest score.
//
// The idea. An apple can be eaten again only a body length of moves later, so a good run follows
// its tail round a ring through many apples, and the ring grows just as fast as the snake. Growing
// a ring is hard: it walls off apples and space. Shrinking one is easy. So the last ring is
// designed first, and the run is planned backwards from it. Beam searches then improve both ends.
// All of this is heuristic; a run is known to be the best only if it meets the bound, or if the
// move beam was wide enough to try everything. docs/snake.md has the figures.
//
// Words. A meal is one apple eaten. A ring is a cycle of cells, a lap is once round it, and a tour
// is a ring with no slack. An ear is a path that leaves a ring and rejoins it. A trail is the end
// of a run, last move first. A cell's release is the first time at which the head may enter it.
//
// The map.
//   Board, parse         the puzzle and its file
//   Snake, play, Bound   the rules, and what no run can beat
//   Random, Budget       seeded choices and counted work
//   Atlas, Router        distances, and paths that arrive no sooner than they may
//   Annealer             improves a ring by ears
//   Planner              tour, swell, rewind, join: from a ring to a run
//   AppleBeam, MoveBeam  new openings and endings; the exact search of small boards
//   Searcher, solve      who gets how much work, on which thread
//   run_command          the command line

#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cerrno>
#include <charconv>
#include <chrono>
#include <cmath>
#include <csignal>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <deque>
#include <future>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
#include <unordered_map>
#include <utility>
#include <vector>

namespace snake {

// ---- The board ----------------------------------------------------------------------------------

constexpr int kMaxSide = 1000;
constexpr int kMaxMoves = 10000;
constexpr int kApplePoints = 100;
constexpr int kStartLength = 3;
constexpr size_t kMaxInputBytes = 8 << 20;

using Cell = int;
using Path = std::vector<Cell>;  // the cells that the head enters, in order

// The rows laid end to end inside a frame of walls, so that a step is an addition.
struct Board {
  static constexpr int kNever = 1 << 29;

  Board(const std::vector<std::string_view>& rows, int columns)
      : stride(columns + 1), steps{-stride, 1, stride, -1}, start(stride + 2) {
    terrain.assign(stride + 1, '#');
    for (const std::string_view row : rows) terrain.append(row) += '#';
    terrain.append(stride + 1, '#');
    explore();
  }

  int size() const { return static_cast<int>(terrain.size()); }
  bool large() const { return size() > 50'000; }  // too large for the processor's caches
  bool wall(Cell cell) const { return terrain[cell] == '#'; }
  bool apple(Cell cell) const { return terrain[cell] == '+'; }
  int distance(Cell cell) const { return std::ranges::min(arrival[cell]); }  // from the start
  std::array<Cell, 3> starting_body() const { return {start - 1 + stride, start - 1, start}; }
  int manhattan(Cell a, Cell b) const {
    return std::abs(a / stride - b / stride) + std::abs(a % stride - b % stride);
  }
  int count_apples(std::span<const Cell> cells) const {
    return std::ranges::count_if(cells, [&](Cell cell) { return apple(cell); });
  }

  std::string letters(std::span<const Cell> path) const {
    std::string text;
    for (Cell head = start; const Cell cell : path) {
      text += "urdl"[std::ranges::find(steps, cell - head) - steps.begin()];
      head = cell;
    }
    return text;
  }

  int stride;
  std::array<int, 4> steps;  // by heading, clockwise from up
  Cell start;                // the head's first cell
  std::string terrain;
  std::vector<std::array<int, 4>> arrival;  // the first move that can enter a cell, by heading
  std::vector<Cell> reachable, apples;      // nearest first

 private:
  // Breadth-first search over cells and headings, since a snake cannot turn on the spot.
  void explore() {
    arrival.assign(size(), {kNever, kNever, kNever, kNever});
    arrival[start][1] = 0;
    reachable = {start};
    for (std::deque<std::pair<Cell, int>> queue{{start, 1}}; !queue.empty(); queue.pop_front()) {
      const auto [cell, heading] = queue.front();
      for (int way = 0; way < 4; ++way) {
        const Cell to = cell + steps[way];
        if (way == (heading ^ 2) || wall(to) || arrival[to][way] != kNever) continue;
        if (distance(to) == kNever) reachable.push_back(to);
        arrival[to][way] = arrival[cell][heading] + 1;
        queue.emplace_back(to, way);
      }
    }
    std::ranges::copy_if(reachable, std::back_inserter(apples), [&](Cell at) { return apple(at); });
  }
};

struct BadInput : std::runtime_error {
  BadInput(int line, const std::string& cause) : std::runtime_error(cause), line(line) {}
  int line;
};

struct Line {
  int number;
  std::string_view text;
};

std::string_view trim(std::string_view text) {
  for (size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : {" ", "\t", "\xC2\xA0"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

// The lines that are not blank, trimmed; no more than it takes to see that there are too many.
std::vector<Line> split_lines(std::string_view text) {
  if (text.size() > kMaxInputBytes) throw BadInput(1, "the input is larger than 8 MiB");
  if (text.find('\0') != text.npos) throw BadInput(1, "this looks like UTF-16; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Line> lines;
  for (int number = 1; !text.empty() && lines.size() < kMaxSide + 2; ++number) {
    const std::string_view line = text.substr(0, text.find_first_of("\r\n"));
    if (const auto trimmed = trim(line); !trimmed.empty()) lines.push_back({number, trimmed});
    text.remove_prefix(line.size());
    if (!text.empty()) text.remove_prefix(text.starts_with("\r\n") ? 2 : 1);
  }
  return lines;
}

std::array<size_t, 2> parse_header(const Line& header) {
  const std::string_view text = header.text, digits = "0123456789";
  const size_t gap = text.find_first_not_of(digits), second = text.find_first_not_of(" \t,", gap);
  if (gap == 0 || second == text.npos || text.find_first_not_of(digits, second) != text.npos ||
      std::ranges::count(text, ',') > 1) {
    throw BadInput(header.number, "expected the header ROWS COLUMNS");
  }
  std::array<size_t, 2> sides{};  // one that overflows stays 0
  std::from_chars(text.data(), text.data() + gap, sides[0]);
  std::from_chars(text.data() + second, text.data() + text.size(), sides[1]);
  if (std::ranges::min(sides) < 2 || std::ranges::max(sides) > kMaxSide) {
    throw BadInput(header.number, "rows and columns must each be from 2 to 1000");
  }
  return sides;
}

Board parse(std::string_view text) {
  using std::to_string;
  std::vector<Line> lines = split_lines(text);
  if (lines.empty()) throw BadInput(1, "the input is empty; expected the header ROWS COLUMNS");
  const Line header = lines.front(), last = lines.back();
  const auto [height, width] = parse_header(header);
  lines.erase(lines.begin());
  for (const Line& line : lines) {
    if (line.text.find_first_of("D*") == text.npos) continue;
    throw BadInput(line.number, "this looks like a seals map, not a snake board");
  }
  const auto fits = [&](size_t rows, size_t columns) {
    const auto full = [&](const Line& line) { return line.text.size() == columns; };
    return lines.size() == rows && std::ranges::all_of(lines, full);
  };
  if (!fits(height, width) && fits(width, height)) {
    throw BadInput(header.number, "the header's numbers are swapped: rows come first");
  }
  std::vector<std::string_view> rows;
  for (const auto& [number, row] : lines) {
    if (const size_t bad = row.find_first_not_of(".+#"); bad != row.npos) {
      throw BadInput(number, "the character in column " + to_string(bad + 1) + " is not . + or #");
    }
    if (row.size() != width) {
      throw BadInput(number,
                     "the row has " + to_string(row.size()) + " cells, not " + to_string(width));
    }
    if (rows.size() == height) throw BadInput(number, "extra row after " + to_string(height));
    rows.push_back(row);
  }
  if (rows.size() < height) {
    throw BadInput(last.number,
                   "too few rows: " + to_string(rows.size()) + " of " + to_string(height));
  }
  if (rows[0][0] == '#' || rows[0][1] == '#' || rows[1][0] == '#') {
    const bool on_top = rows[0].substr(0, 2).find('#') != text.npos;
    throw BadInput(lines[on_top ? 0 : 1].number, "a wall is on one of the snake's starting cells");
  }
  return {rows, static_cast<int>(width)};
}

// ---- The rules ----------------------------------------------------------------------------------

constexpr uint64_t mix(uint64_t bits) {  // the SplitMix64 finaliser
  bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
  return bits ^ bits >> 31;
}

constexpr int score_of(int length, int moves) {
  return kApplePoints * (length - kStartLength) - moves;
}

// The body is implicit: a cell is part of it if the head entered it under `length` moves ago.
struct Snake {
  enum class Fate { kCrashes, kEatsAndDies, kLives };

  explicit Snake(const Board& board) : entered(board.size(), -2 * kMaxMoves) {
    const auto body = board.starting_body();
    for (int i = 0; i < kStartLength; ++i) entered[body[i]] = i + 1 - kStartLength;
    tail = body[0], head = body[2];
    shape = link(tail, body[1]) ^ link(body[1], head);
  }

  Fate fate(const Board& board, Cell to) const {
    const int age = time + 1 - entered[to];
    if (board.wall(to) || age < length) return Fate::kCrashes;
    return age == length && board.apple(to) ? Fate::kEatsAndDies : Fate::kLives;
  }

  uint64_t shape_after(const Board& board, Cell to) const {
    return shape ^ link(head, to) ^ (board.apple(to) ? 0 : link(tail, next_to_tail(board)));
  }

  void move(const Board& board, Cell to) {
    shape = shape_after(board, to);
    if (board.apple(to)) {
      ++length;
    } else {
      tail = next_to_tail(board);
    }
    head = to;
    entered[to] = ++time;
  }

  Cell next_to_tail(const Board& board) const {
    const auto follows = [&](int step) { return entered[tail + step] == entered[tail] + 1; };
    return tail + *std::ranges::find_if(board.steps, follows);
  }

  // The work of making one; the memory for a large board comes from the operating system.
  static int64_t cost(const Board& board) { return 40 + board.size() / (board.large() ? 2 : 16); }

  static uint64_t link(Cell from, Cell to) { return mix(static_cast<uint64_t>(from) << 32 | to); }

  std::vector<int16_t> entered;
  Cell head, tail;
  int length = kStartLength, time = 0;
  uint64_t shape;  // a hash of the body's links
};

// A legal path. It may go on past the move limit: time saved earlier brings that part in.
struct Run {
  std::span<const Cell> answer() const { return std::span(path).first(moves); }
  bool beats(const Run& other) const {
    if (score != other.score) return score > other.score;
    return score_of(length, path.size()) > score_of(other.length, other.path.size());
  }

  Path path;                  // ends with a meal
  int length = kStartLength;  // after the whole path
  int score = 0, moves = 0;   // of the best prefix
};

// Plays a path by the rules, as far as it is legal. Every engine's result passes through here.
Run play(const Board& board, Path path) {
  Snake snake(board);
  Run run;
  int last_meal = 0;
  for (const Cell cell : path) {
    const Snake::Fate fate = snake.fate(board, cell);
    if (fate == Snake::Fate::kCrashes || snake.time == 2 * kMaxMoves) break;
    snake.move(board, cell);
    if (board.apple(cell)) last_meal = snake.time;
    const int score = score_of(snake.length, snake.time);
    if (score > run.score && snake.time <= kMaxMoves) run.score = score, run.moves = snake.time;
    if (fate == Snake::Fate::kEatsAndDies) break;
  }
  path.resize(last_meal);
  run.path = std::move(path), run.length = snake.length;
  return run;
}

// No run scores more than `score`, nor grows longer than `length`. Of any k + 1 meals on k apples
// two share a cell, and coming back to a cell takes a body length of moves. The body alternates
// between the chessboard's colours, and only a fatal last meal overlaps it.
struct Bound {
  explicit Bound(const Board& board) {
    const int k = board.apples.size();
    if (k == 0) return;
    std::array<int, 2> colours{};
    for (const Cell cell : board.reachable) ++colours[board.distance(cell) % 2];
    for (int i = 0; i < 2; ++i)
      colours[i] += board.distance(board.starting_body()[i]) == Board::kNever;
    const int room = std::min(colours[0] + colours[1], 2 * std::ranges::min(colours) + 1);
    std::vector<int> meal{std::max(0, board.distance(board.apples[0]) - 1)};  // soonest survivable
    for (int n = 1; n + 2 <= room; ++n) {
      const auto earliest = [&](int lap) {
        return std::max(meal[n - 1] + 1, n > k ? meal[n - k] + lap + (k == 1 ? lap % 2 : 0) : 0);
      };
      const int as_last = earliest(kStartLength + n - 1);
      if (as_last > kMaxMoves) break;
      length = kStartLength + n;
      score = std::max(score, score_of(length, as_last));
      meal.push_back(earliest(length));
    }
  }

  int score = 0, length = kStartLength;
};

// ---- Chance and work ----------------------------------------------------------------------------

class Random {
 public:
  explicit Random(uint64_t seed) : state_(mix(seed)) {}
  uint64_t bits() { return mix(state_ += 0x9E3779B97F4A7C15); }
  int below(size_t limit) { return static_cast<int>((bits() >> 32) * limit >> 32); }
  double unit() { return static_cast<double>((bits() >> 11) + 1) * 0x1p-53; }  // in (0, 1]
  bool chance(double probability) { return unit() < probability; }
  double exponential(double mean) { return -mean * std::log(unit()); }
  double log_uniform(double low, double high) { return low * std::pow(high / low, unit()); }
  int pick(std::span<const int> items) { return items[below(items.size())]; }

 private:
  uint64_t state_;
};

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted;

// What one searcher may spend. The engines charge their work in units of about a nanosecond, so a
// run is reproducible; given a time at which the run `began`, the clock takes the counter's place.
class Budget {
 public:
  Budget(double total, std::optional<Clock::time_point> began, const std::atomic<bool>& cancelled)
      : total_(total), began_(began), cancelled_(cancelled) {}

  void charge(int64_t work) { charged_ += work; }
  int64_t charged() const { return charged_; }
  double left() const {
    if (interrupted || cancelled_) return 0;
    const double spent =
        began_ ? std::chrono::nanoseconds(Clock::now() - *began_).count() : charged_;
    return std::max(0.0, total_ - spent);
  }

  // Calls step(progress) until it returns false, or until progress, from 0, has reached 1.
  template <class Step>
  void spend(double work, Step step) {
    const double begin = left();
    for (double progress = 0; progress < 1 && step(progress);) {
      const double now = left();
      progress = now > 0 && work > 0 ? (begin - now) / work : 1;
    }
  }

 private:
  double total_;
  std::optional<Clock::time_point> began_;
  const std::atomic<bool>& cancelled_;
  int64_t charged_ = 0;
};

// What the engines of one searcher share.
struct Context {
  const Board& board;
  const Bound& bound;
  Random random;
  Budget budget;
};

class Engine {
 protected:
  explicit Engine(Context& context)
      : board_(context.board),
        bound_(context.bound),
        random_(context.random),
        budget_(context.budget) {}

  const Board& board_;
  const Bound& bound_;
  Random& random_;
  Budget& budget_;
};

// ---- Routes -------------------------------------------------------------------------------------

// Distances from apples, surveyed on first use.
class Atlas : Engine {
 public:
  struct Neighbour {
    Cell apple;
    int distance;
  };

  explicit Atlas(Context& context) : Engine(context) {}

  // The apples closest to a cell, nearest first.
  const std::vector<Neighbour>& neighbours(Cell from) { return survey(from).neighbours; }

  // Every cell's distance from an apple, on boards small enough to keep that; otherwise null.
  const int* field(Cell from) {
    return keeps_fields_ && board_.apple(from) ? survey(from).field.data() : nullptr;
  }

  // Never more than the true distance.
  int distance(Cell a, Cell b) {
    if (const int* const from_a = field(a)) return from_a[b];
    if (const int* const from_b = field(b)) return from_b[a];
    return board_.manhattan(a, b);
  }

 private:
  static constexpr size_t kNeighbours = 20, kHorizon = 50'000;
  struct Survey {
    std::vector<Neighbour> neighbours;
    std::vector<int> field;
  };

  const Survey& survey(Cell from) {
    if (index_[from] >= 0) return surveys_[index_[from]];
    index_[from] = surveys_.size();
    auto& [neighbours, field] = surveys_.emplace_back();
    Path queue{from};
    distance_[from] = 0;
    for (size_t i = 0; i < queue.size(); ++i) {
      const Cell cell = queue[i];
      const bool enough = neighbours.size() == kNeighbours;
      if (!keeps_fields_ && (enough || (i > kHorizon && !neighbours.empty()))) break;
      if (!enough && board_.apple(cell)) neighbours.push_back({cell, distance_[cell]});
      for (const int step : board_.steps) {
        if (board_.wall(cell + step) || distance_[cell + step] >= 0) continue;
        distance_[cell + step] = distance_[cell] + 1;
        queue.push_back(cell + step);
      }
    }
    if (keeps_fields_) field = distance_;
    for (const Cell cell : queue) distance_[cell] = -1;
    budget_.charge(200 + 12 * queue.size());
    return surveys_.back();
  }

  const bool keeps_fields_ = (board_.apples.size() + 10) * board_.size() < 2'000'000;
  std::vector<int> index_ = std::vector(board_.size(), -1), distance_ = index_;
  std::deque<Survey> surveys_;
};

// A shortest route cuts across a corridor and so blocks it. One that keeps a lane free on one hand
// leaves a way back. The values are quarter turns.
enum Lane { kNoLane = 0, kOneHand = 1, kOtherHand = 3 };

// Builds an ear: a path that does not touch itself and enters no cell before its release.
class Router : Engine {
 public:
  static constexpr int kTaken = -1, kFree = 0;
  struct Site {
    int slot = kFree;  // or, on a ring that is being swept, the cell's place in Annealer::ahead_
    int release = 0;
    float prize = 0;  // what the annealer gains by passing here
    int mark = 0;
    Cell parent = 0;
  };

  explicit Router(Context& context) : Engine(context), atlas(context), sites(board_.size()) {
    for (Cell cell = 0; cell < board_.size(); ++cell) {
      if (board_.wall(cell)) sites[cell].slot = kTaken;
    }
  }

  // Starts an ear at `from`, at time `now`. It may use free cells, and slots above `cut`.
  void begin(Cell from, int now, int cut = 0) { ear.assign(1, from), now_ = now, cut_ = cut; }
  bool open(Cell cell) const { return sites[cell].slot == kFree || sites[cell].slot > cut_; }
  int moves() const { return static_cast<int>(ear.size()) - 1; }

  // Extends the ear to another cell, arriving no sooner than `earliest`, by a route that keeps the
  // ear within `limit` moves.
  bool extend(Cell target, int earliest, int limit, int lane = kNoLane) {
    if (!search(target, earliest, limit, lane)) return false;
    while (ear.back() != target) ear.push_back(sites[ear.back()].parent);
    pad(earliest - now_, true);
    for (int i = 1; i < moves(); ++i) {
      if (sites[ear[i]].release > now_ + i) return false;
    }
    return now_ + moves() >= earliest;
  }

  // Lengthens the ear to `wanted` moves, or as far as there is room, by pushing edges sideways.
  // If `hopeful`, a bump counts on growing further before its way back is used; check the result.
  void pad(int wanted, bool hopeful) {
    int missing = wanted - moves();
    if (missing <= 0) return;
    mark_only_ear();
    rest_.assign(ear.rbegin(), ear.rend() - 1);
    ear.resize(1);
    const int twist = random_.below(4);
    const auto usable = [&](Cell cell, int delay) {
      return open(cell) && !marked(cell) && sites[cell].release <= now_ + moves() + delay;
    };
    for (; !rest_.empty(); rest_.pop_back()) {
      for (int turn = 0; turn < 4 && missing > 0; ++turn) {
        const int step = board_.steps[(turn + twist) % 4];
        const Cell out = ear.back() + step, back = rest_.back() + step;
        if (!usable(out, 1) || !usable(back, hopeful ? missing : 2)) continue;
        mark(back), rest_.push_back(back);
        mark(out), rest_.push_back(out);
        missing -= 2;
        break;
      }
      ear.push_back(rest_.back());
    }
    budget_.charge(8 * moves());
  }

  bool marked(Cell cell) const { return sites[cell].mark == stamp_; }
  void mark(Cell cell) { sites[cell].mark = stamp_; }
  void mark_only_ear() {
    if (++stamp_ == INT32_MAX) {
      for (Site& site : sites) site.mark = 0;
      stamp_ = 1;
    }
    for (const Cell cell : ear) mark(cell);
  }

  Atlas atlas;
  std::vector<Site> sites;
  Path ear;

 private:
  // A* from the target back to the ear, because any waiting is done first: a cell's time is then
  // known from its distance to the target. A step keeps the estimated total or raises it by two,
  // so two stacks make the priority queue.
  bool search(Cell target, int earliest, int limit, int lane) {
    mark_only_ear();
    const Cell from = ear.back();
    sites[from].mark = sites[target].mark = 0;
    const int* const field = atlas.field(from);
    const auto estimate = [&](Cell at) { return field ? field[at] : board_.manhattan(from, at); };
    const auto passable = [&](Cell at) { return open(at) || at == target || at == from; };
    const int twist = random_.below(4);
    int total = moves() + estimate(target);
    level_.assign(1, {target, 0}), later_.clear();
    budget_.charge(30 + 2 * moves());
    for (int patience = 600 + 20 * std::min(limit, 3000); total <= limit && patience > 0;) {
      if (level_.empty()) {
        if (later_.empty()) break;
        level_.swap(later_), total += 2;
        continue;
      }
      const auto [cell, parent] = level_.back();
      level_.pop_back();
      if (marked(cell)) continue;
      mark(cell), sites[cell].parent = parent;
      if (cell == from) return true;
      budget_.charge(field ? 20 : 28), --patience;
      const int left = estimate(cell);
      const int next_time = std::max(earliest - total, now_) + moves() + left - 1;
      for (int turn = 0; turn < 4; ++turn) {
        const int way = (turn + twist) % 4, beside = board_.steps[(way + lane) % 4];
        const Cell next = cell + board_.steps[way];
        if (next != from) {
          if (!open(next) || marked(next) || sites[next].release > next_time) continue;
          if (lane != kNoLane && !(passable(cell + beside) && passable(next + beside))) continue;
        }
        (estimate(next) < left ? level_ : later_).emplace_back(next, cell);
      }
    }
    return false;
  }

  Path rest_;
  std::vector<std::pair<Cell, Cell>> level_, later_;
  int now_ = 0, cut_ = 0, stamp_ = 0;
};

// ---- Annealing a ring ---------------------------------------------------------------------------

// The annealer minimises |ring's length - length| - value * (prizes on the ring).
struct Goal {
  int length = 0;
  double value = 1;
  double heat = 0, route_heat = 0;  // the temperatures for short ears and for routed ones
  int detours = 0, reorders = 0;    // the work on those two kinds of routed ear, for each cell
};

// Changes a ring by replacing arcs with ears. A cursor sweeps round it, with the cells behind and
// the cells ahead on two stacks, so a change costs only its own size and keeps the cells' order.
class Annealer : Engine {
 public:
  Annealer(Context& context, Router& router) : Engine(context), router_(router) {}

  // ring[0] stays, and is entered at time `now`. The ring keeps at least `least` cells.
  void sweep(Path& ring, int now, int least, const Goal& goal) {
    now_ = now, goal_ = goal;
    behind_.assign(1, ring[0]);
    ahead_.assign(1, {ring[0], now + std::max(least, 4), 0});
    sites_[ring[0]].slot = 1;
    for (size_t i = ring.size(); --i > 0;) push(ring[i]);
    for (;; ++now_) {
      detour_credit_ += goal.detours, reorder_credit_ += goal.reorders;
      if (board_.apple(behind_.back())) {
        last_apple_ = behind_.back();
        while (reorder_credit_ > 0) try_on_credit(reorder_credit_, &Annealer::try_reorder);
      }
      if (detour_credit_ > 0) try_on_credit(detour_credit_, &Annealer::try_detour);
      try_short_ear();
      if (slots() == 1) break;
      behind_.push_back(ahead_.back().cell);
      sites_[behind_.back()].slot = Router::kTaken;
      ahead_.pop_back();
    }
    ring.swap(behind_);
    for (const Cell cell : ring) sites_[cell].slot = Router::kFree;
    reorder_credit_ = std::min<int64_t>(reorder_credit_, 100'000);  // a ring may have no apple
    budget_.charge(100 + 17 * ring.size());
  }

 private:
  // The cell in slot s is ahead_[s - 1]. An ear that rejoins there replaces the higher slots.
  struct Ahead {
    Cell cell;
    int earliest;   // entering sooner would beat a release, here or further on
    double prizes;  // from here to the ring's end
  };

  int slots() const { return static_cast<int>(ahead_.size()); }
  int ring_length() const { return static_cast<int>(behind_.size()) + slots() - 1; }
  int excess() const { return ring_length() - goal_.length; }

  void push(Cell cell) {
    const Ahead next = ahead_.back();
    Router::Site& site = sites_[cell];
    ahead_.push_back({cell, std::max(site.release, next.earliest - 1), next.prizes + site.prize});
    site.slot = slots();
  }

  // The value given up by an ear to `slot` whose inner cells hold `prizes`.
  double loss(int slot, double prizes) const {
    return goal_.value * (ahead_.back().prizes - ahead_[slot - 1].prizes - prizes);
  }

  // These two take the router's ear, which stops just short of `slot`.
  double cost(int slot, double prizes) const {
    const int growth = router_.moves() - (slots() - slot);
    return std::abs(excess() + growth) - std::abs(excess()) + loss(slot, prizes);
  }
  void splice(int slot) {
    for (; slots() > slot; ahead_.pop_back()) sites_[ahead_.back().cell].slot = Router::kFree;
    for (int i = router_.moves(); i > 0; --i) push(router_.ear[i]);
    budget_.charge(25 + 5 * router_.moves());
  }

  // A random walk of a few steps that may rejoin the ring wherever it touches it.
  void try_short_ear() {
    uint64_t bits = random_.bits();
    const int reach = 2 + 2 * std::countr_zero(bits >> 48 | 32);
    router_.begin(behind_.back(), now_);
    router_.mark_only_ear();
    double prizes = 0;
    for (int moves = 1; moves <= reach + 1; ++moves, bits >>= 3) {
      budget_.charge(21);
      Cell onward = 0;
      for (int turn = 0; turn < 4; ++turn) {
        const Cell cell = router_.ear.back() + board_.steps[(bits + (bits & 4 ? turn : -turn)) % 4];
        const int slot = sites_[cell].slot, time = now_ + moves;
        if (slot == Router::kFree && !router_.marked(cell) && sites_[cell].release <= time) {
          onward = cell;
        }
        const bool rejoins = slot > 0 && (moves > 1 || slot < slots());
        if (!rejoins || ahead_[slot - 1].earliest > time) continue;
        const double rise = cost(slot, prizes);
        if (rise <= 0 || (rise < 8 * goal_.heat && rise < random_.exponential(goal_.heat))) {
          return splice(slot);
        }
      }
      if (!onward) return;
      router_.ear.push_back(onward), router_.mark(onward);
      prizes += sites_[onward].prize;
    }
  }

  void try_on_credit(int64_t& credit, void (Annealer::*attempt)()) {
    credit += budget_.charged();
    stops_.assign(1, behind_.back());
    (this->*attempt)();
    budget_.charge(90);
    credit -= budget_.charged();
  }

  // From an apple to one a few apples on, by way of other apples or in another order.
  void try_reorder() {
    const int meals =
        1 + (random_.chance(0.2) ? random_.below(12) : std::countr_zero(random_.bits() | 16));
    const int slot = skip_apples(slots() + 1, meals);
    router_.begin(behind_.back(), now_, slot);
    add_apple_stops(random_.below(std::min(meals, 4) + 2));
    try_stops(slot);
  }

  // To any cell ahead, by way of an apple or of cells near the ring: this is what finds new doors.
  void try_detour() {
    const int span = std::min<int>(slots(), random_.log_uniform(1, 2 * ring_length()));
    const int slot = skip_apples(slots() + 1 - span, random_.below(2));
    router_.begin(behind_.back(), now_, slot);
    const int cells = random_.below(6) - 2;
    if (cells < 0) add_apple_stops(1);
    for (int i = 0; i < cells; ++i) {
      const int radius = 2 + random_.below(18);
      Cell via = ahead_[slots() - 1 - random_.below(span)].cell;
      for (const int unit : {1, board_.stride})
        via += unit * (random_.below(2 * radius + 1) - radius);
      via = std::clamp(via, 0, board_.size() - 1);
      if (board_.distance(via) != Board::kNever) add_stop(via);
    }
    try_stops(slot);
  }

  int skip_apples(int slot, int apples) {
    for (; apples > 0 && slot > 1; budget_.charge(1))
      apples -= board_.apple(ahead_[--slot - 1].cell);
    return slot;
  }

  bool add_stop(Cell cell) {
    budget_.charge(15);
    if (!router_.open(cell) || std::ranges::count(stops_, cell) > 0) return false;
    stops_.push_back(cell);
    return true;
  }

  // Each is near the one before.
  void add_apple_stops(int count) {
    Cell at = last_apple_;
    for (int tries = 3 * count; count > 0 && tries > 0; --tries) {
      const auto& near = router_.atlas.neighbours(at);
      const Cell apple = near[random_.below(1 + random_.below(near.size()))].apple;
      if (add_stop(apple)) at = apple, --count;
    }
  }

  // Tries an ear through stops_ to `slot`. Most are turned down by distances alone, unrouted.
  void try_stops(int slot) {
    const auto prizes = [&](const Path& cells) {
      double sum = 0;
      for (size_t i = 1; i < cells.size(); ++i) sum += sites_[cells[i]].prize;
      return sum;
    };
    const double allowance = random_.exponential(goal_.route_heat);
    const double given_up = loss(slot, prizes(stops_));
    const Ahead end = ahead_[slot - 1];
    stops_.push_back(end.cell);
    const auto leg = [&](size_t i) { return router_.atlas.distance(stops_[i - 1], stops_[i]); };
    int rest = 0;
    for (size_t i = 1; i < stops_.size(); ++i) rest += leg(i);
    const int span = slots() + 1 - slot, ideal = span - excess();
    const double leeway = allowance + std::abs(excess()) - given_up;
    const int limit = ideal + std::min<double>(leeway, kMaxMoves);
    if (rest == 0 || leeway < 0 || limit < rest || now_ + limit < end.earliest) return;
    const bool no_change = rest == span && std::abs(given_up) < 1e-3;
    if (no_change && random_.chance(0.9)) return;

    const int lane = random_.pick(std::array<int, 4>{kNoLane, kNoLane, kOneHand, kOtherHand});
    for (size_t i = 1; i + 1 < stops_.size(); ++i) {
      rest -= leg(i);
      if (std::ranges::count(router_.ear, stops_[i]) > 0) continue;  // passed on the way
      if (!router_.extend(stops_[i], sites_[stops_[i]].release, limit - rest, lane)) return;
    }
    if (!router_.extend(end.cell, end.earliest, limit)) return;
    router_.pad(ideal, false);
    router_.ear.pop_back();
    if (cost(slot, prizes(router_.ear)) <= allowance) splice(slot);
  }

  Router& router_;
  std::vector<Router::Site>& sites_ = router_.sites;
  Path behind_, stops_;
  std::vector<Ahead> ahead_;
  Goal goal_;
  int now_ = 0;  // the time at the cursor
  Cell last_apple_ = board_.apples[0];
  int64_t detour_credit_ = 0, reorder_credit_ = 0;
};

// ---- Planning backwards -------------------------------------------------------------------------

// Played backwards, the snake shrinks at each apple, and a cell is held for as many moves as the
// snake is long when it is laid. Time counts from the run's end.
struct Trail {
  // The very last meal may be under the tail, which saves a move.
  static int release(int time, int length) { return time + length - (time == 0); }

  Path cells;
  int final_length;
};

class Planner : Engine {
 public:
  Planner(Context& context, Router& router)
      : Engine(context), router_(router), annealer_(context, router) {
    // A tour of k apples among A cells takes about sqrt(k * A) moves: more are of no use.
    double cells = 0;
    for (const Cell cell : board_.reachable) {
      if (board_.apple(cell)) wanted_.push_back(cell);
      if (++cells * wanted_.size() > 1.5 * kMaxMoves * kMaxMoves) break;
    }
    spacing_ = std::sqrt(cells / wanted_.size());
  }

  // A short ring through many apples; empty if it is far worse than an earlier one. An apple's
  // prize rises while it is left out and sinks while it is in, so each hovers near its cost and is
  // free to move to a cheaper part of the ring.
  Path tour(double work) {
    Path ring = any_ring(), best_ring;
    if (ring.empty()) return {};
    const float first_prize = spacing_ * random_.log_uniform(1.5, 90);
    for (const Cell apple : wanted_) prize(apple) = first_prize;
    double best = 0, before = 0;
    budget_.spend(work, [&](double progress) {
      const double step = std::min(progress - std::exchange(before, progress), 0.01);
      const float rise = std::exp(20 * step);
      const float sink = std::exp(-9 * step * std::max(0.0, 1 - 1.2 * progress)) / rise;
      for (const Cell apple : wanted_) {
        prize(apple) = std::clamp<float>(prize(apple) * rise, spacing_ / 2, kMaxMoves);
      }
      for (const Cell cell : ring) prize(cell) *= sink;
      budget_.charge(3 * (wanted_.size() + ring.size()));
      spin(ring, {.heat = std::lerp(0.8, 0.3, progress),
                  .route_heat = 0.8 * spacing_ * (1 - progress),
                  .detours = 12,
                  .reorders = 45});
      const double meals = expected_meals(ring, ring.size());
      if (meals > best) best = meals, best_ring = ring;
      return true;
    });
    most_meals_ = std::max(most_meals_, best);
    return best > 0.9 * most_meals_ ? best_ring : Path{};
  }

  // The best of the rings that had no room to reach their length; empty if there was none.
  const Path& roomiest() const { return roomiest_.ring; }

  // A run that ends on a swollen form of `ring`, at length `hint` if that is not 0.
  Path plan(const Path& ring, int hint, double work) {
    for (const Cell apple : board_.apples) prize(apple) = 1;
    budget_.charge(2 * board_.apples.size());
    Swollen last = swell(ring, hint, 0.6 * work);
    if (last.ring.empty()) return {};
    if (!last.has_room && last.merit >= roomiest_.merit) roomiest_ = last;
    turn(last.ring, random_.below(last.ring.size()));
    while (!board_.apple(last.ring[0])) turn(last.ring, 1);
    return join(rewind(last.ring, last.length - random_.chance(0.2), 0.4 * work));
  }

  // Joins the start to a trail, at the meal where that loses least. The way there must pass no
  // more apples than the trail still owes; with fewer the snake is merely shorter than planned.
  Path join(const Trail& trail) {
    Joint joint;
    for (int spare = 0; joint.way.empty() && spare < 4 * trail.final_length;
         spare = 4 * spare + 16) {
      joint = best_joint(trail, spare);
    }
    if (joint.way.empty()) return {};
    Path path(joint.way.rbegin(), joint.way.rend());
    path.insert(path.end(), trail.cells.rend() - joint.time, trail.cells.rend());
    if (joint.unpaid > 0) {  // it makes up for that by repeating its last lap
      size_t lap = path.rend() - std::find(path.rbegin() + 1, path.rend(), path.back());
      while (lap > 0 && path.size() < kMaxMoves) path.push_back(path[lap++]);
    }
    return path;
  }

 private:
  struct Swollen {
    Path ring;
    int length = 0;  // the snake's, after its last meal
    bool has_room = false;
    double merit = 0;
  };
  struct Joint {
    Path way;  // from the trail's cell at `time` back towards the start
    int time = 0, unpaid = 0;
  };

  float& prize(Cell cell) { return router_.sites[cell].prize; }
  int& release(Cell cell) { return router_.sites[cell].release; }

  static void turn(Path& ring, size_t cells) {
    std::rotate(ring.begin(), ring.begin() + cells, ring.end());
  }

  // A sweep of a ring that no body constrains.
  void spin(Path& ring, const Goal& goal) {
    turn(ring, random_.below(ring.size()));
    annealer_.sweep(ring, 0, 0, goal);
  }

  // If possible through an apple; empty if none turns up.
  Path any_ring() {
    for (int tries = 0; tries < 40 && budget_.left() > 0; ++tries) {
      const Cell cell = random_.pick(tries < 20 ? wanted_ : board_.reachable);
      const Cell from = cell + random_.pick(board_.steps), to = cell + random_.pick(board_.steps);
      if (from == to || board_.wall(from) || board_.wall(to)) continue;
      router_.begin(cell, 0);
      router_.ear.push_back(from);
      if (router_.extend(to, 0, kMaxMoves)) return router_.ear;
    }
    return {};
  }

  // The meals that fit in the move limit if a lap takes the snake's length, but never less than
  // part of the tour: a short snake can keep to its denser stretches. It errs on the high side,
  // because a run that is too long is simply cut off.
  double expected_meals(const Path& ring, int tour) const {
    const double apples = std::max(1, board_.count_apples(ring));
    const double least = 0.62 * tour, area = 2 * apples * kMaxMoves;
    if (area < 2 * least * least) return area / (2 * least);
    const double meals = std::sqrt(area - least * least);
    return meals - 0.38 * std::min(apples, meals - least);
  }

  // Lengthens a ring to the snake's final length. Doing it coldly, a little at a time, keeps the
  // apples' order and spreads the slack among them. Only if room runs out does it heat up.
  Swollen swell(Path ring, int hint, double work) {
    const int tour = ring.size();
    Swollen best;
    const auto sweep = [&](double part, Goal goal) {
      const double meals = expected_meals(ring, tour);
      const int guess = hint ? hint : kStartLength + std::clamp<double>(tour, meals, 1.4 * meals);
      const int apples = std::max(1, board_.count_apples(ring));
      const int wanted = std::min({guess, bound_.length, kApplePoints * apples - 1});
      goal.length = tour + std::max(0, wanted / 2 * 2 - tour) * std::min(1.0, part);
      goal.value = std::max(2.1, goal.value * std::max(wanted, tour) / apples);  // above a bump
      spin(ring, goal);
      const int kept = board_.count_apples(ring), length = std::min<int>(wanted, ring.size() + 1);
      if (kept == 0) return;
      const double merit =
          score_of(length, length * length / (2 * kept)) + (length == wanted) * kApplePoints * kept;
      if (best.ring.empty() || merit >= best.merit) best = {ring, length, length == wanted, merit};
    };
    const double before = budget_.left();
    const int sweeps =
        std::clamp(work / (200.0 * std::min(bound_.length, kMaxMoves / 2)), 10.0, 100.0);
    for (int i = 1; i <= sweeps && (i == 1 || budget_.left() > 0); ++i)
      sweep(i / (0.7 * sweeps), {.heat = 0.3, .detours = 12});
    budget_.spend(work - (before - budget_.left()), [&](double progress) {
      if (best.has_room) return false;
      sweep(1, {.value = 0.15,
                .heat = std::lerp(0.6, 0.2, progress),
                .route_heat = spacing_ * (1 - progress),
                .detours = 36});
      return true;
    });
    return best;
  }

  // Plays backwards, lap by lap, until the snake is as short as at the start. While a ring through
  // all the apples shrinks as fast as the snake, no lap could be quicker.
  Trail rewind(Path ring, int length, double work) {
    const double end = budget_.left() - work;
    Trail trail{{}, length};
    for (int time = 0; length > kStartLength && time < 3 * kMaxMoves;) {
      const int least = std::min<int>(length, ring.size());
      const auto slack = [&] { return static_cast<int>(ring.size()) - length; };
      for (int i = 0; i < 4 && slack() > 1; ++i) annealer_.sweep(ring, time, least, {length, 1e6});
      const int apples = board_.count_apples(ring);
      size_t lap = ring.size();
      if (slack() > 1 || apples < std::ssize(board_.apples)) {
        quicken(ring, time, least, (budget_.left() - end) * std::min(0.5, 1.0 * apples / length));
        // Stopping short frees the first apple to be dropped, but wastes moves if there is no
        // slack.
        const bool stop_short = slack() > 1 + apples / 5 || random_.chance(0.2);
        lap = ring.size() * (stop_short ? std::lerp(0.4, 1.0, random_.unit()) : 1);
        while (lap < ring.size() && !board_.apple(ring[lap])) ++lap;
      }
      for (const Cell cell : std::span(ring).first(lap)) {
        release(cell) = Trail::release(time++, length);
        length -= board_.apple(cell);
        trail.cells.push_back(cell);
      }
      turn(ring, lap);
    }
    for (const Cell cell : trail.cells) release(cell) = 0;
    return trail;
  }

  // Anneals the next lap for the fewest moves a meal, which drops the outlying apples.
  void quicken(Path& best_ring, int time, int least, double work) {
    Path ring = best_ring;
    double pace = 1.0 * ring.size() / board_.count_apples(ring);
    budget_.spend(work, [&](double progress) {
      annealer_.sweep(ring, time, least,
                      {.length = least,
                       .value = pace * std::lerp(1.3, 1.0, progress),
                       .heat = std::lerp(0.6, 0.15, progress),
                       .route_heat = 0.15 * pace * (1 - progress),
                       .detours = 12,
                       .reorders = 45});
      const double new_pace = 1.0 * ring.size() / board_.count_apples(ring);
      if (new_pace <= pace) best_ring = ring, pace = new_pace;
      return true;
    });
  }

  // Considers the meals that owe fewer apples than their distance from the start plus `spare`.
  Joint best_joint(const Trail& trail, int spare) {
    Joint best;
    int owed = trail.final_length - kStartLength, next_try = owed, least_loss = INT32_MAX;
    for (int time = 0; time < std::ssize(trail.cells) && owed > 0; ++time) {
      const Cell cell = trail.cells[time];
      release(cell) = Trail::release(time, kStartLength + owed);
      if (!board_.apple(cell) || --owed > next_try) continue;
      for (int tries = 0; tries < 8; ++tries) {
        const int heading = tries % 4, moves = board_.arrival[cell][heading];
        if (moves == 0 || moves > kMaxMoves || moves + spare <= owed) continue;
        if (time + moves >= least_loss) continue;
        const Path way = walk_back(cell, heading, time, owed);
        if (way.empty()) continue;
        const int unpaid = owed + 1 - board_.count_apples(way);
        const int loss = time + moves + kApplePoints * unpaid;
        if (unpaid >= 0 && loss < least_loss) least_loss = loss, best = {way, time, unpaid};
        next_try = owed - std::abs(unpaid) / 4;  // a long way need not be walked at every meal
      }
    }
    for (const Cell cell : trail.cells) release(cell) = 0;
    budget_.charge(8 * trail.cells.size());
    return best;
  }

  // A quickest way from the start into `cell`, last move first, passing `owed` other apples if it
  // can; empty if the trail is in the way.
  Path walk_back(Cell cell, int heading, int time, int owed) {
    Path way{cell};
    for (int moves = board_.arrival[cell][heading]; --moves > 0;) {
      budget_.charge(25);
      way.push_back(cell -= board_.steps[heading]);
      if (release(cell) > ++time) return {};
      owed -= board_.apple(cell);
      const int reverse = heading ^ 2;
      for (int entry = 0, best = -1; entry < 4; ++entry) {
        if (entry == reverse || board_.arrival[cell][entry] != moves) continue;
        const Cell before = cell - board_.steps[entry];
        const int merit = 16 * (release(before) <= time + 1) +
                          8 * (board_.apple(before) == (owed > 0)) + random_.below(8);
        if (merit > best) best = merit, heading = entry;
      }
    }
    for (int i = kStartLength; i-- > 0;) {
      if (release(board_.starting_body()[i]) > ++time) return {};
    }
    return way;
  }

  Router& router_;
  Annealer annealer_;
  Path wanted_;     // the apples that a tour may want
  double spacing_;  // the usual distance between them
  double most_meals_ = 0;
  Swollen roomiest_;
};

// ---- Beam searches ------------------------------------------------------------------------------

constexpr size_t kMostSteps = 2'000'000;

// The paths of a beam search, sharing their beginnings.
struct Step {
  int before;  // the previous step's index, or -1
  Cell cell;
  int release = 0;  // apple beam only
};

Path unwind(const std::vector<Step>& steps, int last) {
  Path path;
  for (int i = last; i >= 0; i = steps[i].before) path.push_back(steps[i].cell);
  std::ranges::reverse(path);
  return path;
}

// Each level is one meal, reached by a route. It keeps to no ring, so it finds what a ring cannot:
// changing orders while the snake is short, and one-way dashes. Once the snake is long it tends to
// trap itself.
class AppleBeam : Engine {
 public:
  AppleBeam(Context& context, Router& router) : Engine(context), router_(router) {}

  // The best continuation found for a run's beginning, planning for about `meals` more.
  Path forwards(std::span<const Cell> prefix, int meals, double work) {
    steps_.clear(), growth_ = 1, length_ = kStartLength + board_.count_apples(prefix);
    Node root{-1, -kStartLength};
    for (const Cell cell : board_.starting_body()) lay(root, cell);
    for (const Cell cell : prefix) lay(root, cell);
    const Path path = search(root, meals, work, std::max(0.0, budget_.left() - 4 * work));
    return {path.begin() + kStartLength, path.end()};
  }

  // Continues a trail, which stops on an apple, until the snake is as short as at the start.
  Trail backwards(const Trail& trail, double work) {
    steps_.clear(), growth_ = -1, length_ = trail.final_length;
    homing_meals_ = random_.log_uniform(10, 100);
    Node root{-1, -1};
    for (const Cell cell : trail.cells) lay(root, cell), length_ -= board_.apple(cell);
    return {search(root, length_, work, 0), trail.final_length};
  }

 private:
  struct Node {
    int step, time;
    int lane = kNoLane;   // mostly inherited, so that the hand that suits a corridor wins out
    uint32_t recent = 0;  // a hash of the last three meals, a byte each
  };
  struct Offer {
    double rank;
    Node parent;
    Cell apple;
    int moves, lane;
  };

  bool backward() const { return growth_ < 0; }

  // Forwards, a cell is held for the length that the snake has on coming back. So that releases
  // can stay fixed, the clock runs a length behind.
  int clock(const Node& node, int length) const {
    return node.time + (backward() ? 0 : kMaxMoves - length);
  }

  void lay(Node& node, Cell cell) {
    ++node.time;
    const int release = backward() ? Trail::release(node.time, length_) : node.time + kMaxMoves;
    steps_.push_back({node.step, cell, release});
    node.step = steps_.size() - 1;
  }

  // Writes a node's body to the router, or wipes it.
  void show(const Node& node, bool shown) {
    const int now = clock(node, length_);
    int cells = 0;
    for (int i = node.step; i >= 0 && steps_[i].release > now; i = steps_[i].before, ++cells) {
      router_.sites[steps_[i].cell].release = shown ? steps_[i].release : 0;
    }
    budget_.charge(2 * cells);
  }

  // Stops when the budget is down to `reserve`. Apples block routes, so that a route is one meal.
  Path search(const Node& root, int meals, double work, double reserve) {
    const size_t width = std::min(5000.0, 2 + work / meals / (4000 + 4 * meals));
    for (const Cell apple : board_.apples) router_.sites[apple].slot = Router::kTaken;
    budget_.charge(4 * board_.apples.size() + 8 * steps_.size());
    offers_.clear();
    show(root, true), offer(root, length_), show(root, false);
    int winner = root.step, best = INT32_MIN;
    for (; !offers_.empty() && length_ + growth_ >= kStartLength; length_ += growth_) {
      if (budget_.left() <= reserve || steps_.size() > kMostSteps) break;
      for (const Node& node : next_level(width)) {
        const int home = board_.distance(steps_[node.step].cell);
        const int merit = backward() ? -10 * kApplePoints * length_ - node.time - home
                                     : score_of(length_, node.time);
        if (merit > best) best = merit, winner = node.step;
      }
    }
    for (const Cell apple : board_.apples) router_.sites[apple].slot = Router::kFree;
    return unwind(steps_, winner);
  }

  // Lists a node's possible next meals, timed by distances and releases alone.
  void offer(const Node& node, int length) {
    const Step& head = steps_[node.step];
    // Going backwards, the start draws the last meals towards it.
    const double pull = backward() ? std::max(0.0, 1 - (length - 4) / homing_meals_) : 0;
    const auto& near = router_.atlas.neighbours(head.cell);
    for (size_t i = 0; i < std::max<size_t>(near.size(), 4);
         ++i) {  // few apples get several routes
      const auto [apple, distance] = near[i % near.size()];
      const int release = apple == head.cell ? head.release : router_.sites[apple].release;
      int moves = std::max(distance, release + !backward() - clock(node, length));
      moves += (moves - distance) % 2;
      const double rank = node.time + moves + pull * board_.distance(apple) + random_.unit();
      const int lane = random_.chance(0.2)
                           ? random_.pick(std::array<int, 3>{kNoLane, kOneHand, kOtherHand})
                           : node.lane;
      offers_.push_back({rank, node, apple, moves, lane});
      budget_.charge(45);
    }
  }

  // Routes the most promising offers. Quotas on the apple and on the recent past keep them varied.
  std::vector<Node> next_level(size_t width) {
    std::vector<Offer> offers = std::exchange(offers_, {});
    std::ranges::stable_sort(offers, {}, &Offer::rank);
    const size_t apples = board_.apples.size();
    std::unordered_map<uint32_t, size_t> by_past, by_apple;
    std::vector<Node> level;
    size_t tries = 4 * width + 20;
    for (const Offer& next : offers) {
      if (level.size() == width || tries == 0) break;
      Node node = next.parent;
      node.lane = next.lane, node.recent = (node.recent << 8 | mix(next.apple) % 256) % (1 << 24);
      size_t &same_past = by_past[4 * node.recent + node.lane], &same_apple = by_apple[next.apple];
      budget_.charge(30);
      if (same_past > width / 16 / apples || same_apple > width / std::min<size_t>(apples, 8))
        continue;
      --tries;
      show(next.parent, true);
      if (route(next) && (backward() || node.time + router_.moves() <= kMaxMoves)) {
        for (const Cell cell : std::span(router_.ear).subspan(1)) lay(node, cell);
        ++same_past, ++same_apple;
        level.push_back(node);
        offer(node, length_ + growth_);
      }
      show(next.parent, false);
    }
    return level;
  }

  bool route(const Offer& next) {
    const Cell head = steps_[next.parent.step].cell;
    const int now = clock(next.parent, length_);
    // Coming back to the same apple needs a step aside. A few more give loops that padding cannot.
    const int idle = next.moves - router_.atlas.distance(next.apple, head);
    const int steps =
        (next.apple == head) + (random_.chance(0.3) ? random_.below(1 + std::min(idle / 2, 8)) : 0);
    const auto by_lane = [&](int lane) {
      router_.begin(head, now);
      return wander(steps, now) &&
             router_.extend(next.apple, now + next.moves, next.moves + 30, lane);
    };
    return by_lane(next.lane) || (next.lane != kNoLane && by_lane(kNoLane));
  }

  // Begins the router's ear with random steps; false if it gets stuck.
  bool wander(int steps, int now) {
    for (int tries = 8 * steps; router_.moves() < steps && tries > 0; --tries) {
      const Cell cell = router_.ear.back() + random_.pick(board_.steps);
      const bool released = router_.sites[cell].release <= now + router_.moves() + 1;
      if (released && router_.open(cell) && std::ranges::count(router_.ear, cell) == 0)
        router_.ear.push_back(cell);
    }
    return router_.moves() == steps;
  }

  Router& router_;
  int growth_ = 1, length_ = 0;  // what a meal adds, and the length before this level's meal
  double homing_meals_ = 1;
  std::vector<Step> steps_;
  std::vector<Offer> offers_;
};

// Each level is one move, and the states are distinct body shapes. It threads the last gaps of a
// full board, and as long as it is wide enough it is an exhaustive search.
class MoveBeam : Engine {
 public:
  explicit MoveBeam(Context& context) : Engine(context) {}

  // The best continuation of `prefix` that scores above `floor`; empty if none is found.
  // A `wary` search looks ahead from every state, which is dear but lets it play whole runs.
  Path search(std::span<const Cell> prefix, int floor, size_t width, double work,
              bool wary = false) {
    const double reserve = std::max(0.0, budget_.left() - work);
    width = std::clamp<size_t>(width, 1, kSnakeBytes / (4 * board_.size() + 600));
    beam_.assign(1, {Snake(board_), -1});
    steps_.clear();
    for (const Cell cell : prefix) advance(beam_[0], cell);
    seen_.assign(std::bit_ceil(16 * width), 0);
    budget_.charge(15 * prefix.size() + seen_.size() / 2 + 2 * Snake::cost(board_));
    best_ = floor, winner_ = -1, exhaustive_ = true;
    for (int time = prefix.size() + 1; time <= kMaxMoves && !beam_.empty(); ++time) {
      if (score_of(bound_.length, time) <= best_) break;
      if (budget_.left() <= reserve || steps_.size() > 2 * kMostSteps) {
        exhaustive_ = false;
        break;
      }
      expand(time);
      if (children_.size() > width) thin(width, wary);
      descend();
    }
    return unwind(steps_, winner_);
  }

  // Whether the last search left nothing out.
  bool exhaustive() const { return exhaustive_; }

 private:
  static constexpr size_t kSnakeBytes = 40 << 20;
  static constexpr int kCellOfLength = 1024;  // in units of rank
  struct Node {
    Snake snake;
    int step, children = 0;
  };
  struct Child {
    int rank, parent;
    Cell cell;
  };

  void advance(Node& node, Cell cell) {
    node.snake.move(board_, cell);
    steps_.push_back({node.step, cell});
    node.step = steps_.size() - 1;
  }

  // A shape's future does not depend on how it came about, so one met before, and therefore no
  // later, is dropped.
  void expand(int time) {
    children_.clear();
    for (int parent = 0; parent < std::ssize(beam_); ++parent) {
      const Snake& snake = beam_[parent].snake;
      for (const int step : board_.steps) {
        const Cell to = snake.head + step;
        const Snake::Fate fate = snake.fate(board_, to);
        if (fate == Snake::Fate::kCrashes) continue;
        const int length = snake.length + board_.apple(to);
        if (score_of(length, time) > best_) {
          best_ = score_of(length, time), winner_ = steps_.size();
          steps_.push_back({beam_[parent].step, to});
        }
        if (fate == Snake::Fate::kEatsAndDies) continue;
        const uint64_t shape = snake.shape_after(board_, to);
        if (std::exchange(seen_[shape & (seen_.size() - 1)], shape) == shape) continue;
        children_.push_back({length * kCellOfLength + random_.below(kCellOfLength), parent, to});
      }
    }
    budget_.charge(50 + 50 * children_.size());
  }

  // Ranks a move by flooding the cells that the head can enter in time. A snake that cannot get
  // back to its own track is likely trapped. Among the rest the longest is best, then the one with
  // the nearest meal, then one that leaves room by keeping close to walls or to itself.
  int outlook(const Snake& snake, Cell to) {
    const int length = snake.length + board_.apple(to);
    int wait = kCellOfLength / 16 - 1, delay = 0;
    bool escapes = false;
    flood_.assign(1, {to, 0}), flooded_[to] = true;
    for (size_t i = 0; i < flood_.size() && !(escapes && wait <= flood_[i].second); ++i) {
      const int moves = flood_[i].second + 1;
      for (const int step : board_.steps) {
        const Cell cell = flood_[i].first + step;
        if (board_.wall(cell) || flooded_[cell]) continue;
        const int held = snake.entered[cell] + length - snake.time - 1;
        if (board_.apple(cell)) wait = std::min(wait, std::max(moves, held + 1));
        if (held + delay > moves) continue;
        if (board_.apple(cell) && !escapes) delay = std::min(delay + 1, 2);  // meals halt the tail
        escapes |= held > 0 || moves > length;
        flood_.emplace_back(cell, moves), flooded_[cell] = true;
      }
    }
    for (const auto& [cell, moves] : flood_) flooded_[cell] = false;
    budget_.charge(20 + 8 * flood_.size());
    const auto closed = [&](int step) {
      return snake.fate(board_, to + step) == Snake::Fate::kCrashes;
    };
    const bool snug = std::ranges::count_if(board_.steps, closed) >= 2;
    return (length - 100 * !escapes) * kCellOfLength - 16 * wait + 8 * snug + random_.below(8);
  }

  // Keeps the best snakes, with a handicap for those whose head is where many others' are.
  void thin(size_t width, bool wary) {
    exhaustive_ = false;
    if (wary) {
      for (Child& child : children_) child.rank = outlook(beam_[child.parent].snake, child.cell);
    }
    std::ranges::sort(children_, std::greater(), &Child::rank);
    for (Child& child : children_) {
      const size_t rivals = crowd_[child.cell]++;
      child.rank -=
          wary ? (rivals > width / 12) * 1000 * kCellOfLength : rivals * 32 * kCellOfLength / width;
    }
    for (const Child& child : children_) crowd_[child.cell] = 0;
    budget_.charge(5 * children_.size() * std::bit_width(width));
    std::ranges::nth_element(children_, children_.begin() + width, std::greater(), &Child::rank);
    children_.resize(width);
  }

  // A parent's last child takes over its snake; only the others need a copy.
  void descend() {
    for (const Child& child : children_) ++beam_[child.parent].children;
    next_.clear();
    for (const Child& child : children_) {
      Node& parent = beam_[child.parent];
      const bool last = --parent.children == 0;
      next_.push_back({last ? std::move(parent.snake) : parent.snake, parent.step});
      advance(next_.back(), child.cell);
      budget_.charge(40 + (last ? 0 : Snake::cost(board_)));
    }
    beam_.swap(next_);
  }

  std::vector<Node> beam_, next_;
  std::vector<Child> children_;
  std::vector<Step> steps_;
  std::vector<uint64_t> seen_;  // forgetful: a lost entry costs time, never an answer
  std::vector<int> crowd_ = std::vector(board_.size(), 0);
  std::vector<std::pair<Cell, int>> flood_;  // with the moves to get there
  std::vector<bool> flooded_ = std::vector<bool>(board_.size());
  int best_ = 0, winner_ = -1;
  bool exhaustive_ = true;
};

// ---- The search ---------------------------------------------------------------------------------

constexpr double kUsualWork = 1.45e9;
constexpr size_t kSmallBoard = 50;  // cells; up to here the move beam does most of the work
constexpr size_t kOrchard = 100;    // apples

// Along the top, then up and down the columns; if their number is odd, across the last two. Among
// nothing but apples the tail never moves, so there are no laps, and this is the way to eat them.
Path mow(const Board& board) {
  const auto [up, right, down, left] = board.steps;
  Snake snake(board);
  Path path;
  for (auto fate = Snake::Fate::kLives; fate == Snake::Fate::kLives && snake.time < kMaxMoves;) {
    const bool across = board.stride % 2 == 0 && snake.time > 0 && snake.head % board.stride <= 2;
    for (const int step :
         across ? std::array{left, right, up, down} : std::array{right, up, down, left}) {
      fate = snake.fate(board, snake.head + step);
      if (fate == Snake::Fate::kCrashes) continue;
      path.push_back(snake.head + step), snake.move(board, path.back());
      break;
    }
  }
  return path;
}

// Plans many runs, then improves the better ones at both ends, dropping the weaker as it goes.
class Searcher : Engine {
 public:
  Searcher(Context& context, std::atomic<int>& shown_score)
      : Engine(context),
        router_(context),
        planner_(context, router_),
        apple_beam_(context, router_),
        move_beam_(context),
        shown_score_(shown_score) {}

  // Rounds double in size, so a long search has a good answer early.
  Run search() {
    for (double work = kUsualWork; !finished(); work *= 2) {
      const double left = budget_.left();
      round(left < 2 * work ? left : work);
    }
    return best_;
  }

  bool proven() const { return searched_out_ || best_.score == bound_.score; }

 private:
  bool finished() const { return proven() || budget_.left() == 0; }
  bool out_of_time() const { return best_.moves > kMaxMoves - 2 * kApplePoints; }

  void round(double work) {
    const double begin = budget_.left(), size = work / kUsualWork;
    const auto progress = [&] { return finished() ? 1 : (begin - budget_.left()) / work; };
    const double usual_job = 3e4 * bound_.length + 2e6 * board_.apples.size();
    job_ = std::min(0.6 * work, usual_job * std::min(size, std::sqrt(size)));

    // A small or narrow board may be searched out; elsewhere this gives up soon.
    std::vector<Run> pool{best_};
    keep(pool[0], mow(board_));
    const double share = board_.reachable.size() <= kSmallBoard ? 0.6 : 0.004;
    for (size_t width = 16; width < 1 << 20 && progress() < share / 3; width *= 4) {
      keep(pool[0], move_beam_.search({}, pool[0].score, width, share * work));
      searched_out_ = move_beam_.exhaustive();
    }
    if (finished()) return;

    keep(scout_, apple_beam_.forwards({}, bound_.length, 0.03 * work));
    do {
      if (Run run = plan(progress() > 0.2); run.score > 0) pool.push_back(std::move(run));
    } while (progress() + job_ / work < (out_of_time() ? 0.4 : 0.7));
    if (!finished() && scout_.score > 0.85 * best_.score) {
      keep(scout_, apple_beam_.forwards({}, best_.length, 0.12 * work));
    }
    if (!finished() && best_.score < 0.8 * bound_.score) crawl(pool, work);
    pool.push_back(scout_), pool.push_back(best_);

    for (double done = progress(); done < 1; done = progress()) {
      std::ranges::stable_sort(pool, &Run::beats);
      pool.resize(std::min<size_t>(pool.size(), 1 + 20 * std::max(0.0, 0.9 - done)));
      improve(pool[random_.below(pool.size())], done > 0.9);
    }
  }

  // On a cramped board, whole runs by the move beam can beat rings. A narrow one tells if they may.
  void crawl(std::vector<Run>& pool, double work) {
    const double work_per_width = (best_.moves + 1) * (300 + board_.reachable.size() / 4.0);
    const size_t width = std::min(0.25 * work / work_per_width, 200.0);
    if (width < 50) return;
    pool.push_back(judge(move_beam_.search({}, 0, 16, 0.1 * work, true)));
    if (pool.back().score < 0.9 * best_.score) return;
    pool.push_back(judge(move_beam_.search({}, 0, width, 0.4 * work, true)));
  }

  void improve(Run& run, bool last_touches) {
    const double work = job_ / 2 * random_.unit();
    // A new ending loses the moves past the limit, so where there are any it waits until last.
    const bool end_is_open = last_touches || run.moves < kMaxMoves - 3 * kApplePoints;
    if (run.score == 0 || (end_is_open && random_.chance(0.5))) {
      replace_ending(run, work);
    } else if (random_.chance(0.92)) {
      replace_opening(run, run.length * std::pow(random_.unit(), 2), work);
    } else {  // a very short snake can cross its own track between meals, which no route does
      const auto prefix =
          run.answer().first(std::max(0, next_meal(run, 0) - random_.below(20) - 1));
      const size_t width = work / 200 / random_.log_uniform(50, 500);
      graft(run, judge(move_beam_.search(prefix, -kMaxMoves, width, work)));
    }
  }

  // A new run. Once `informed`, the best so far says what limits the snake: time or room.
  Run plan(bool informed) {
    budget_.charge(100'000);
    const int reached = kStartLength + board_.count_apples(best_.answer());
    const int hint = informed && out_of_time() ? reached + random_.below(5) : 0;
    Path ring =
        informed && random_.chance(out_of_time() ? 0.3 : 0.5) ? planner_.roomiest() : Path{};
    if (ring.empty()) ring = planner_.tour(0.35 * job_);
    if (ring.empty()) return {};
    Run run = judge(planner_.plan(ring, hint, 0.65 * job_));
    // Among few apples the beam often opens far better, and the run should be ranked with that.
    const int meals = ring.size() * std::lerp(0.5, 1.2, random_.unit());
    const bool pressed_for_time = run.path.size() > kMaxMoves - 2 * kApplePoints;
    if (pressed_for_time && board_.apples.size() < kOrchard) {
      replace_opening(run, meals, 0.7 * job_);
    } else {
      trade_openings(run);
    }
    return run;
  }

  void replace_opening(Run& run, int meals, double work) {
    int cut = 0;
    for (int n = std::min(meals + 1, run.length - kStartLength); n > 0; --n) {
      cut = next_meal(run, cut);
    }
    const Trail trail{{run.path.rbegin(), run.path.rend() - cut + 1}, run.length};
    Run found = judge(planner_.join(apple_beam_.backwards(trail, work)));
    graft(found, run), graft(found, scout_);
    if (!run.beats(found)) run = std::move(found);
    trade_openings(run);
  }

  void replace_ending(Run& run, double work) {
    const double most_laps = random_.chance(0.7) ? 3 : random_.log_uniform(0.02, 50);
    const int dropped = std::min<int>(run.moves, 1 + most_laps * random_.unit() * run.length);
    const auto prefix = run.answer().first(run.moves - dropped);
    if (random_.chance(0.15)) {
      const int meals = 10 + board_.count_apples(run.answer().last(dropped));
      keep(run, apple_beam_.forwards(prefix, meals, work));
    } else {
      keep(run, move_beam_.search(prefix, run.score, work / 200 / (dropped + 30), 4 * work));
    }
  }

  void trade_openings(Run& run) {
    Run leader = best_;
    graft(run, leader), graft(leader, run);
  }

  // Gives a run the donor's opening, up to a meal that they share and that the donor makes sooner.
  void graft(Run& run, const Run& donor) {
    std::vector<std::pair<int, int>> joints;  // the moves gained, and the donor's moves
    for (int n = std::min(run.length, donor.length), own = 0, given = 0; n > kStartLength; --n) {
      own = next_meal(run, own), given = next_meal(donor, given);
      const bool shared = run.path[own - 1] == donor.path[given - 1];
      if (shared && given < own) joints.emplace_back(own - given, given);
    }
    budget_.charge(2 * run.path.size());
    std::ranges::sort(joints, std::greater());
    for (size_t i = 0; i < joints.size(); i += 1 + i / 2) {  // the bodies may not fit
      const auto [gain, given] = joints[i];
      Path path(donor.path.begin(), donor.path.begin() + given);
      path.insert(path.end(), run.path.begin() + given + gain, run.path.end());
      if (keep(run, path)) return;
    }
  }

  // The number of the first move after `moves` that eats.
  int next_meal(const Run& run, int moves) const {
    while (!board_.apple(run.path[moves])) ++moves;
    return moves + 1;
  }

  Run judge(Path path) {
    Run run = play(board_, std::move(path));
    budget_.charge(10'000 + 15 * run.path.size() + Snake::cost(board_));
    if (run.beats(best_)) best_ = run, shown_score_ = run.score;
    return run;
  }

  bool keep(Run& run, Path path) {
    Run found = judge(std::move(path));
    const bool better = found.beats(run);
    if (better) run = std::move(found);
    return better;
  }

  Router router_;
  Planner planner_;
  AppleBeam apple_beam_;
  MoveBeam move_beam_;
  std::atomic<int>& shown_score_;
  Run best_, scout_;  // the scout is the apple beam's own run from the start
  bool searched_out_ = false;
  double job_ = 0;  // the work for one plan
};

struct Options {
  std::optional<double> seconds;  // none: a fixed amount of work
  uint64_t seed = 1;
  unsigned threads = std::max(1U, std::thread::hardware_concurrency());
  bool progress = false;
  Clock::time_point began = Clock::now();
  std::string file;
};

// A small board needs less work. On a large one, or in an orchard, a unit of it takes longer.
double default_work(const Board& board) {
  if (board.reachable.size() <= kSmallBoard) return 0.55 * kUsualWork;
  return kUsualWork * (board.large() ? 0.7 : board.apples.size() >= kOrchard ? 0.9 : 1);
}

// The best run of several independent searchers, the first of equals. Without a time limit there
// are always two, each with a fixed amount of work, so the answer does not depend on the threads.
Run solve(const Board& board, const Options& options) {
  constexpr unsigned kMostSearchers = 6;  // each may take 150 MiB
  const Bound bound(board);
  if (bound.score == 0) return {};
  const bool timed = options.seconds.has_value();
  const double work = timed ? *options.seconds * 1e9 : default_work(board);
  const unsigned searchers = timed ? std::min(options.threads, kMostSearchers) : 2;
  std::vector<std::atomic<int>> scores(searchers);
  std::vector<std::atomic<bool>> cancelled(searchers);
  const auto search = [&](unsigned index) {
    const Budget budget(work, timed ? std::optional(options.began) : std::nullopt,
                        cancelled[index]);
    Context context{board, bound, Random(mix(options.seed) + index), budget};
    Searcher searcher(context, scores[index]);
    Run run = searcher.search();
    // In a reproducible run an earlier searcher must finish: it may tie, and then it wins.
    for (unsigned i = timed ? 0 : index; i < searchers && searcher.proven(); ++i)
      cancelled[i] = true;
    return run;
  };
  std::vector<std::future<Run>> runs;
  for (unsigned i = 0; i < searchers; ++i) {
    if (i >= options.threads) runs[i - options.threads].wait();
    runs.push_back(std::async(std::launch::async, search, i));
  }
  Run best;
  for (std::future<Run>& run : runs) {
    while (options.progress &&
           run.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout) {
      const std::chrono::duration<double> elapsed = Clock::now() - options.began;
      std::fprintf(stderr, "\r%.1f s: score %d\033[K", elapsed.count(),
                   std::ranges::max_element(scores)->load());
    }
    if (Run found = run.get(); found.score > best.score) best = std::move(found);
  }
  if (options.progress) std::fputs("\r\033[K", stderr);
  return best;
}

// ---- The command line ---------------------------------------------------------------------------

constexpr const char* kHelp = R"(usage: snake [--time S] [--seed N] [--threads N] FILE

Prints a high-scoring run, as the letters u, d, l and r, for the board in FILE (- is standard
input): the header ROWS COLUMNS, then rows of . (free), + (apple) and # (wall).

  --time S     search for S seconds; by default a fixed amount of work, under 2 s on two
               cores, gives the same moves on every run
  --seed N     vary the random choices (default 1)
  --threads N  use at most N threads (default: one for each core); the default work
               needs no more than 2, and --time no more than 6

Ctrl-C prints the best run so far. Exit status: 0, or 2 for bad input or usage.
)";

template <class Number>
Number parse_number(std::string_view option, std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size() && value >= least && value <= most) {
    return value;
  }
  throw std::runtime_error("bad value '" + std::string(text) + "' for " + std::string(option) +
                           "; see --help");
}

Options parse_options(const std::vector<std::string_view>& words) {
  Options options;
  for (size_t i = 0; i < words.size(); ++i) {
    const std::string_view word = words[i];
    const auto value = [&] { return ++i < words.size() ? words[i] : ""; };
    if (word == "--time") {
      options.seconds = parse_number(word, value(), 1e-9, 1e9);
    } else if (word == "--seed") {
      options.seed = parse_number<uint64_t>(word, value(), 0, UINT64_MAX);
    } else if (word == "--threads") {
      options.threads = parse_number(word, value(), 1U, UINT32_MAX);
    } else if ((word.starts_with('-') && word != "-") || !options.file.empty()) {
      throw std::runtime_error("unexpected argument '" + std::string(word) + "'; see --help");
    } else {
      options.file = word;
    }
  }
  if (options.file.empty()) throw std::runtime_error("no board file given; see --help");
  return options;
}

Board read_board(const std::string& file) {
  const std::string name = file == "-" ? "<stdin>" : file;
  std::FILE* const stream = file == "-" ? stdin : std::fopen(file.c_str(), "rb");
  std::string text;
  std::array<char, 1 << 16> chunk;
  while (stream && text.size() <= kMaxInputBytes && !std::feof(stream) && !std::ferror(stream)) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stream));
  }
  if (!stream || std::ferror(stream)) {
    throw std::runtime_error(name + ": " + (errno == EISDIR ? "is a folder" : strerror(errno)));
  }
  std::fclose(stream);
  try {
    return parse(text);
  } catch (const BadInput& bad) {
    throw std::runtime_error(name + ":" + std::to_string(bad.line) + ": " + bad.what());
  }
}

void print(const std::string& text) {
  if (std::fputs(text.c_str(), stdout) != EOF && std::fflush(stdout) != EOF) return;
  throw std::runtime_error(std::string("cannot write to standard output: ") + strerror(errno));
}

int run_command(const std::vector<std::string_view>& words) try {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe is a failed write like any other
  if (std::ranges::count(words, "--help") + std::ranges::count(words, "-h") > 0) {
    print(kHelp);
    return 0;
  }
  Options options = parse_options(words);
  options.progress = isatty(STDERR_FILENO);
  const Board board = read_board(options.file);
  std::signal(SIGINT, [](int) { interrupted = true; });
  print(board.letters(solve(board, options).answer()) + '\n');
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "snake: %s\n", error.what());
  return 2;
}

}  // namespace snake

int main(int argc, char** argv) { return snake::run_command({argv + 1, argv + argc}); }
