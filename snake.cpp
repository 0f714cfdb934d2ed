// Snake charmer: the highest-scoring run on a board of walls and apples that grow back.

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

  // Breadth-first search over cells and headings, since a snake cannot turn on the spot.
  void explore() {
    arrival.assign(size(), {kNever, kNever, kNever, kNever});
    arrival[start][1] = 0;
    std::deque<std::pair<Cell, int>> queue{{start, 1}};
    reachable = {start};
    for (; !queue.empty(); queue.pop_front()) {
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

  int size() const { return static_cast<int>(terrain.size()); }
  bool wall(Cell cell) const { return terrain[cell] == '#'; }
  bool apple(Cell cell) const { return terrain[cell] == '+'; }
  std::array<Cell, 3> starting_body() const { return {start - 1 + stride, start - 1, start}; }
  int distance(Cell cell) const { return std::ranges::min(arrival[cell]); }  // from the start
  int count_apples(std::span<const Cell> cells) const {
    return std::ranges::count_if(cells, [&](Cell cell) { return apple(cell); });
  }
  int manhattan(Cell a, Cell b) const {
    return std::abs(a / stride - b / stride) + std::abs(a % stride - b % stride);
  }

  std::string letters(std::span<const Cell> path) const {
    std::string text;
    Cell head = start;
    for (const Cell cell : path) {
      text += "urdl"[std::ranges::find(steps, cell - head) - steps.begin()];
      head = cell;
    }
    return text;
  }

  int stride;
  std::array<int, 4> steps;  // clockwise from up
  Cell start;                // the head's first cell
  std::string terrain;
  std::vector<std::array<int, 4>> arrival;  // the first move that can enter a cell, by heading
  std::vector<Cell> reachable, apples;      // nearest first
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

// The lines that are not blank, trimmed.
std::vector<Line> split_lines(std::string_view text) {
  if (text.size() > kMaxInputBytes) throw BadInput(1, "the input is larger than 8 MiB");
  if (text.find('\0') != text.npos) throw BadInput(1, "this looks like UTF-16; save it as UTF-8");
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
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

  explicit Snake(const Board& board)
      : entered(board.size(), -2 * kMaxMoves), head(board.start), tail(head - 1 + board.stride) {
    entered[tail] = -2, entered[head - 1] = -1, entered[head] = 0;
    shape = link(tail, head - 1) ^ link(head - 1, head);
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

  // The work of making a snake; a large one comes from the operating system.
  static int64_t cost(const Board& board) {
    return 40 + board.size() / (board.size() < 50'000 ? 16 : 2);
  }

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
    colours[1] += board.distance(board.start - 1) == Board::kNever;
    colours[0] += board.distance(board.start - 1 + board.stride) == Board::kNever;
    const int room = std::min(colours[0] + colours[1], 2 * std::ranges::min(colours) + 1);
    std::vector<int> meal{std::max(0, board.distance(board.apples[0]) - 1)};  // earliest moves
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

// ---- Effort -------------------------------------------------------------------------------------

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted;

class Random {
 public:
  explicit Random(uint64_t seed) : state_(mix(seed)) {}
  uint64_t bits() { return mix(state_ += 0x9E3779B97F4A7C15); }
  int below(size_t limit) { return static_cast<int>((bits() >> 32) * limit >> 32); }
  double unit() { return static_cast<double>((bits() >> 11) + 1) * 0x1p-53; }  // in (0, 1]
  double exponential(double mean) { return -mean * std::log(unit()); }
  template <class Items>
  auto pick(const Items& items) {
    return items[below(items.size())];
  }

 private:
  uint64_t state_;
};

// What one searcher may spend. Work is counted in units of about a nanosecond, so that a run with
// no deadline is the same on every machine; with a deadline the clock takes the counter's place.
class Budget {
 public:
  Budget(double total, std::optional<Clock::time_point> began) : total_(total), began_(began) {}

  void charge(int64_t work) { work_ += work; }
  double spent() const {
    if (interrupted) return HUGE_VAL;
    if (!began_) return static_cast<double>(work_);
    return std::chrono::duration<double, std::nano>(Clock::now() - *began_).count();
  }
  double left() const { return total_ - spent(); }

  // The work that a task charges.
  template <class Task>
  int64_t measure(Task task) {
    const int64_t before = work_;
    task();
    return work_ - before;
  }

  // Calls step(progress) at least once, with progress rising from 0 to 1 as `work` is spent.
  template <class Step>
  void spend(double work, Step step, const bool& enough = false) {
    const double begin = spent();
    for (double progress = 0; progress < 1 && !enough;
         progress = (spent() - begin) / std::max(work, 1.0)) {
      step(progress);
    }
  }

 private:
  double total_;
  std::optional<Clock::time_point> began_;
  int64_t work_ = 0;
};

// What the engines of one searcher share.
struct Context {
  const Board& board;
  Bound bound;
  Random random;
  Budget budget;
};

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

// ---- Routes -------------------------------------------------------------------------------------

// Distances from apples, surveyed on first use.
class Atlas {
 public:
  struct Neighbour {
    Cell apple;
    int distance;
  };

  explicit Atlas(Context& context)
      : board_(context.board),
        budget_(context.budget),
        exact_((board_.apples.size() + 10.0) * board_.size() < 2e6),
        index_(board_.size(), -1),
        distance_(board_.size(), -1) {}

  // The apples closest to a cell, nearest first.
  const std::vector<Neighbour>& neighbours(Cell from) { return survey(from).neighbours; }

  // Every cell's distance from an apple, on boards small enough to keep that; otherwise null.
  const int* field(Cell from) {
    return exact_ && board_.apple(from) ? survey(from).field.data() : nullptr;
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
      if (!exact_ && (enough || (i > kHorizon && !neighbours.empty()))) break;
      if (!enough && board_.apple(cell)) neighbours.push_back({cell, distance_[cell]});
      for (const int step : board_.steps) {
        if (board_.wall(cell + step) || distance_[cell + step] >= 0) continue;
        distance_[cell + step] = distance_[cell] + 1;
        queue.push_back(cell + step);
      }
    }
    if (exact_) field = distance_;
    for (const Cell cell : queue) distance_[cell] = -1;
    budget_.charge(200 + queue.size() * 10);
    return surveys_.back();
  }

  const Board& board_;
  Budget& budget_;
  bool exact_;
  std::vector<int> index_, distance_;
  std::deque<Survey> surveys_;
};

// Builds an ear: a self-avoiding path that enters no cell before the body has released it.
class Router {
 public:
  static constexpr int kTaken = -1, kFree = 0;
  struct Site {
    int slot = kFree;  // or, on a ring that is being swept, the cell's place in Annealer::ahead_
    int release = 0;   // the first time at which the head may enter
    float prize = 0;   // what the annealer gains by passing here
    int mark = 0;
    Cell parent = 0;
  };

  explicit Router(Context& context)
      : atlas(context), sites(context.board.size()), board_(context.board), context_(context) {
    for (Cell cell = 0; cell < board_.size(); ++cell) {
      if (board_.wall(cell)) sites[cell].slot = kTaken;
    }
  }

  // Starts an ear at `from`, at time `now`. It may use free cells and slots above `cut`.
  void begin(Cell from, int now, int cut = 0) { ear.assign(1, from), now_ = now, cut_ = cut; }

  bool open(Cell cell) const { return sites[cell].slot == kFree || sites[cell].slot > cut_; }

  // Extends the ear to `target`, arriving no sooner than `earliest`, by a route that keeps the ear
  // within `limit` moves. A `side` of 1 or 3 keeps a lane free on one hand for the way back.
  bool extend(Cell target, int earliest, int limit, int side = 0) {
    if (!search(target, earliest, limit, side)) return false;
    while (ear.back() != target || ear.size() == 1) ear.push_back(sites[ear.back()].parent);
    pad(earliest - now_, true);
    for (int i = 1; i < moves(); ++i) {
      if (sites[ear[i]].release > now_ + i) return false;
    }
    return now_ + moves() >= earliest;
  }

  // Lengthens the ear to `wanted` moves, or as far as there is room, by pushing edges sideways.
  void pad(int wanted, bool hopeful = false) {
    int missing = wanted - moves();
    if (missing <= 0) return;
    mark_ear();
    rest_.assign(ear.rbegin(), ear.rend() - 1);
    ear.resize(1);
    const int twist = context_.random.below(4);
    const auto usable = [&](Cell cell, int ahead) {
      return open(cell) && !marked(cell) && sites[cell].release <= now_ + moves() + ahead;
    };
    while (!rest_.empty()) {
      for (int turn = 0; turn < 4 && missing > 0; ++turn) {
        const int step = board_.steps[(turn + twist) & 3];
        const Cell first = ear.back() + step, second = rest_.back() + step;
        if (!usable(first, 1) || !usable(second, hopeful ? missing : 2)) continue;
        mark(first), mark(second);
        rest_.push_back(second), rest_.push_back(first);
        missing -= 2;
        break;
      }
      ear.push_back(rest_.back());
      rest_.pop_back();
    }
    context_.budget.charge(12 * moves());
  }

  int moves() const { return static_cast<int>(ear.size()) - 1; }
  bool marked(Cell cell) const { return sites[cell].mark == stamp_; }
  void mark(Cell cell) { sites[cell].mark = stamp_; }
  void mark_ear() {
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
  bool search(Cell target, int earliest, int limit, int side) {
    mark_ear();
    const Cell from = ear.back();
    sites[from].mark = sites[target].mark = 0;
    const int* const field = atlas.field(from);
    const auto estimate = [&](Cell at) { return field ? field[at] : board_.manhattan(from, at); };
    const auto lane = [&](Cell at) { return open(at) || at == target || at == from; };
    const int twist = context_.random.below(4);
    int total = moves() + estimate(target);
    level_.assign(1, {target, 0}), later_.clear();
    context_.budget.charge(30 + 2 * moves());
    for (int patience = 600 + 20.0 * std::min(limit, 3000); total <= limit && patience > 0;) {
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
      context_.budget.charge(22), --patience;
      const int left = estimate(cell);
      const int time = std::max(earliest - total, now_) + moves() + left - 1;  // of the next cell
      for (int turn = 0; turn < 4; ++turn) {
        const int way = (turn + twist) & 3, beside = board_.steps[(way + side) & 3];
        const Cell next = cell + board_.steps[way];
        if (next != from) {
          if (!open(next) || marked(next) || sites[next].release > time) continue;
          if (side && !(lane(cell + beside) && lane(next + beside))) continue;
        }
        (estimate(next) < left ? level_ : later_).emplace_back(next, cell);
      }
    }
    return false;
  }

  const Board& board_;
  Context& context_;
  Path rest_;
  std::vector<std::pair<Cell, Cell>> level_, later_;
  int now_ = 0, cut_ = 0, stamp_ = 0;
};

// ---- Annealing a ring ---------------------------------------------------------------------------

// The annealer minimises |ring length - length| - value * (prizes on the ring).
struct Goal {
  int length;
  double value;
  double heat = 0, far_heat = 0;      // temperatures for short and for routed ears
  double far_share = 0, reorder = 1;  // the work on routed ears, relative to short ones
};

// Changes a ring by replacing arcs with ears. A cursor sweeps round it, with the cells behind and
// the cells ahead on two stacks, so a change costs only its own size and keeps the cells' order.
class Annealer {
 public:
  Annealer(Context& context, Router& router)
      : board_(context.board),
        random_(context.random),
        budget_(context.budget),
        router_(router),
        sites_(router.sites) {}

  // One sweep. ring[0] stays, and is entered at time `now`; the ring keeps at least `least` cells.
  void sweep(Path& ring, int now, int least, const Goal& goal) {
    now_ = now, goal_ = goal;
    behind_.assign(1, ring[0]);
    ahead_.assign(1, {ring[0], now + std::max(least, 4), 0});
    sites_[ring[0]].slot = 1;
    for (size_t i = ring.size(); --i > 0;) push(ring[i]);
    for (;; ++now_) {
      const bool on_apple = board_.apple(behind_.back());
      if (on_apple) last_apple_ = behind_.back();
      detour_credit_ += goal.far_share * 12, reorder_credit_ += goal.far_share * goal.reorder * 45;
      if (detour_credit_ > 0) detour_credit_ -= budget_.measure([&] { try_detour(); });
      while (on_apple && reorder_credit_ > 0) {
        reorder_credit_ -= budget_.measure([&] { try_reorder(); });
      }
      try_short_ear();
      if (ahead_.size() == 1) break;
      behind_.push_back(ahead_.back().cell);
      sites_[behind_.back()].slot = Router::kTaken;
      ahead_.pop_back();
    }
    ring.swap(behind_);
    for (const Cell cell : ring) sites_[cell].slot = Router::kFree;
    reorder_credit_ = std::min(reorder_credit_, 1e5);
    budget_.charge(100 + ring.size() * 17);
  }

 private:
  // An ear that rejoins the ring at slot s replaces the cells above ahead_[s - 1].
  struct Ahead {
    Cell cell;
    int earliest;   // entering sooner would run into the body, here or further on
    double prizes;  // from here to the ring's end
  };

  int slots() const { return static_cast<int>(ahead_.size()); }
  int excess() const { return static_cast<int>(behind_.size()) + slots() - 1 - goal_.length; }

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

  double cost(int slot, int inner_cells, double prizes) const {
    const int growth = inner_cells - (slots() - slot);
    return std::abs(excess() + growth) - std::abs(excess()) + loss(slot, prizes);
  }

  // Puts in the router's ear, which stops just short of `slot`.
  void splice(int slot) {
    for (; slots() > slot; ahead_.pop_back()) sites_[ahead_.back().cell].slot = Router::kFree;
    for (int i = router_.moves(); i > 0; --i) push(router_.ear[i]);
    budget_.charge(25 + 5 * router_.moves());
  }

  // A random walk of a few steps that may rejoin the ring wherever it touches it.
  void try_short_ear() {
    uint64_t bits = random_.bits();
    const int reach = 2 + 2 * std::countr_zero(bits >> 48 | 32);
    Path& ear = router_.ear;
    ear.assign(1, behind_.back());
    router_.mark_ear();
    double prizes = 0;
    for (int cells = 0; cells <= reach; ++cells, bits >>= 3) {
      budget_.charge(21);
      const int time = now_ + cells + 1;
      Cell onward = 0;
      for (int turn = 0; turn < 4; ++turn) {
        const Cell cell = ear.back() + board_.steps[(bits + (bits & 4 ? turn : -turn)) & 3];
        const int slot = sites_[cell].slot;
        if (slot == Router::kFree && !router_.marked(cell) && sites_[cell].release <= time) {
          onward = cell;
        }
        if (slot <= 0 || (cells == 0 && slot == slots()) || ahead_[slot - 1].earliest > time) {
          continue;
        }
        const double rise = cost(slot, cells, prizes);
        if (rise <= 0 || (rise < 8 * goal_.heat && rise < random_.exponential(goal_.heat))) {
          return splice(slot);
        }
      }
      if (!onward) return;
      ear.push_back(onward), router_.mark(onward);
      prizes += sites_[onward].prize;
    }
  }

  // From an apple to one a few apples on, by way of other apples or in another order.
  void try_reorder() {
    const int meals =
        1 + (random_.unit() < 0.2 ? random_.below(12) : std::countr_zero(random_.bits() | 16));
    const int slot = skip_apples(slots() + 1, meals);
    begin_route(slot);
    add_apple_stops(random_.below(std::min(meals, 4) + 2));
    try_route(slot);
  }

  // To any cell ahead: straight, by way of an apple, or by way of a cell beside the ring.
  void try_detour() {
    const int span =
        std::min<int>(slots(), std::pow(2.0 * (excess() + goal_.length), random_.unit()));
    const int slot = skip_apples(slots() + 1 - span, random_.below(2));
    begin_route(slot);
    if (random_.unit() < 0.3) {
      add_apple_stops(1);
    } else
      for (int n = random_.below(4); n > 0; --n) {
        const int radius = 2 + random_.below(18);
        const auto offset = [&] { return random_.below(2 * radius + 1) - radius; };
        Cell via = ahead_[slots() - 1 - random_.below(span)].cell + offset();
        via = std::clamp(via + offset() * board_.stride, 0, board_.size() - 1);
        if (via != stops_.back() && router_.open(via) && board_.distance(via) != Board::kNever)
          stops_.push_back(via);
      }
    try_route(slot);
  }

  int skip_apples(int slot, int apples) {
    for (; apples > 0 && slot > 1; budget_.charge(1))
      apples -= board_.apple(ahead_[--slot - 1].cell);
    return slot;
  }

  void begin_route(int slot) {
    router_.begin(behind_.back(), now_, slot);
    stops_.assign(1, behind_.back());
    budget_.charge(90);
  }

  void add_apple_stops(int count) {
    Cell at = last_apple_;
    for (int tries = 3 * count; count > 0 && tries > 0; --tries) {
      const auto& near = router_.atlas.neighbours(at);
      const Cell apple = near[random_.below(1 + random_.below(near.size()))].apple;
      budget_.charge(15);
      if (!router_.open(apple) || std::ranges::count(stops_, apple) > 0) continue;
      stops_.push_back(at = apple), --count;
    }
  }

  // Routes an ear through stops_ to `slot`. Most are turned down by distances alone, unrouted.
  void try_route(int slot) {
    const Ahead end = ahead_[slot - 1];
    double prizes = 0;
    for (size_t i = 1; i < stops_.size(); ++i) prizes += sites_[stops_[i]].prize;
    stops_.push_back(end.cell);
    const auto leg = [&](size_t i) { return router_.atlas.distance(stops_[i - 1], stops_[i]); };
    int rest = 0;
    for (size_t i = 1; i < stops_.size(); ++i) rest += leg(i);
    const int span = slots() + 1 - slot, ideal = span - excess();
    const double allowance = random_.exponential(goal_.far_heat), given_up = loss(slot, prizes);
    const double leeway = allowance + std::abs(excess()) - given_up;
    const int limit = ideal + leeway;
    if (leeway < 0 || limit < rest || now_ + limit < end.earliest) return;
    if (stops_[0] == stops_[1]) return;
    if (rest == span && std::abs(given_up) < 1e-3 && random_.unit() > 0.1) return;
    const int side = random_.pick(std::array{0, 0, 1, 3});
    for (size_t i = 1; i + 1 < stops_.size(); ++i) {
      rest -= leg(i);
      if (std::ranges::count(router_.ear, stops_[i]) > 0) continue;  // passed on the way
      if (!router_.extend(stops_[i], sites_[stops_[i]].release, limit - rest, side)) return;
    }
    if (!router_.extend(end.cell, end.earliest, limit)) return;
    router_.pad(ideal);
    router_.ear.pop_back();
    prizes = 0;
    for (int i = 1; i <= router_.moves(); ++i) prizes += sites_[router_.ear[i]].prize;
    if (cost(slot, router_.moves(), prizes) <= allowance) splice(slot);
  }

  const Board& board_;
  Random& random_;
  Budget& budget_;
  Router& router_;
  std::vector<Router::Site>& sites_;
  Path behind_, stops_;
  std::vector<Ahead> ahead_;
  Goal goal_{};
  int now_ = 0;  // the time at the cursor
  Cell last_apple_ = board_.apples[0];
  double detour_credit_ = 0, reorder_credit_ = 0;
};

// ---- Planning backwards -------------------------------------------------------------------------

// The end of a run, last move first. Seen that way the snake shrinks at each apple, and a cell is
// held for as many moves as the snake is long when it is laid.
struct Trail {
  // The moves that the cell at `time` is held for. The very last meal may be under the tail.
  static int release(int time, int length) { return time + length - (time == 0); }

  Path cells;
  int final_length;
};

class Planner {
 public:
  Planner(Context& context, Router& router)
      : board_(context.board),
        bound_(context.bound),
        random_(context.random),
        budget_(context.budget),
        router_(router),
        annealer_(context, router) {
    // A tour of k apples among A cells takes about sqrt(k * A) moves: more are of no use.
    double cells = 0;
    for (const Cell cell : board_.reachable) {
      if (board_.apple(cell)) wanted_.push_back(cell);
      if (++cells * wanted_.size() > 1.5 * kMaxMoves * kMaxMoves) break;
    }
    spacing_ = std::sqrt(cells / wanted_.size());
    far_share_ = spacing_ > 4 ? 1 : 0.5;
  }

  // Any ring, if possible through an apple; empty if none turns up.
  Path seed() {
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

  // Turns a ring into a short tour of many apples. An apple's prize rises while it is left out and
  // sinks while it is in, so each hovers near its cost and can move to a cheaper part of the ring.
  Path tour(double work) {
    Path ring = seed();
    if (ring.empty()) return ring;
    const float first_prize = spacing_ * 1.5 * std::pow(60, random_.unit());
    for (const Cell apple : wanted_) prize(apple) = first_prize;
    if (random_.unit() < 0.33) {  // swelling finds apples deep in a maze, which routing misses
      for (int i = 0; i < 12; ++i) spin(ring, {kMaxMoves, 1, 0, 0, 0.3});
    }
    Path trial = ring;
    double best = 0, before = 0;
    budget_.spend(work, [&](double progress) {
      const double step = std::min(progress - std::exchange(before, progress), 0.01);
      const float rise = std::exp(20 * step);
      const float sink = std::exp(-9 * step * std::max(0.0, 1 - 1.2 * progress)) / rise;
      for (const Cell apple : wanted_) {
        prize(apple) = std::clamp<float>(prize(apple) * rise, spacing_ / 2, kMaxMoves);
      }
      for (const Cell cell : trial) prize(cell) *= sink;
      budget_.charge(3 * (wanted_.size() + trial.size()));
      const double heat = std::lerp(0.8, 0.3, progress);
      spin(trial, {0, 1, heat, 0.8 * spacing_ * (1 - progress), far_share_});
      const double meals = expected_meals(board_.count_apples(trial), trial.size());
      if (meals > best) best = meals, ring = trial;
    });
    best_meals_ = std::max(best_meals_, best);
    if (best < 0.9 * best_meals_) return {};
    return ring;
  }

  // Swells a tour to the snake's final length, at least `hint`, or to all the room there is, and
  // plans the run that ends on it.
  Path plan(Path ring, int hint, double work) {
    for (const Cell apple : board_.apples) prize(apple) = 1;
    budget_.charge(2 * board_.apples.size());
    const int tour = ring.size();
    int length = 0;
    double best = -1;
    bool enough = false;
    Path trial = ring;
    // One sweep, `part` of the way from the tour's length to the final one.
    const auto swell = [&](double part, double value, double heat, double far_heat,
                           double far_share) {
      const int apples = std::max(1, board_.count_apples(trial));
      const int meals = expected_meals(apples, tour);
      const int guess = hint ? hint : kStartLength + std::clamp<int>(tour, meals, 1.4 * meals);
      const int wanted = std::min({guess, bound_.length, kApplePoints * apples - 1});
      const int goal = tour + std::max(0, wanted / 2 * 2 - tour) * std::min(1.0, part);
      spin(trial, {goal, std::max(2.1, value * std::max(wanted, tour) / apples), heat, far_heat,
                   far_share, 0});
      const int kept = board_.count_apples(trial), reach = std::min<int>(wanted, trial.size() + 1);
      const double merit = reach - 1.0 * reach * reach / (2 * kApplePoints * std::max(kept, 1)) +
                           (reach == wanted) * kept;
      if (kept > 0 && merit >= best)
        best = merit, ring = trial, length = reach, enough = reach == wanted;
    };
    const double before = budget_.spent();
    for (int i = 1; i <= 100; ++i) swell(i / (100 * 0.7), 1, 0.3, 0, far_share_ * 1);
    if (!enough)
      budget_.spend(
          work * 0.6,
          [&](double progress) {
            swell(1, 0.15, std::lerp(0.6, 0.2, progress), 1 * spacing_ * (1 - progress),
                  far_share_ * 3);
          },
          enough);
    work = std::max(work * 0.2, std::min(work - (budget_.spent() - before), work * 0.4));
    if (length == 0) return {};
    if (!enough && best >= roomiest_merit_) roomiest_ = ring, roomiest_merit_ = best;
    std::ranges::rotate(ring, ring.begin() + random_.below(ring.size()));
    std::ranges::rotate(ring,
                        std::ranges::find_if(ring, [&](Cell at) { return board_.apple(at); }));
    return rewind(ring, length - (random_.unit() < 0.2), work);
  }

  // Continues a trail back to the start, lap by lap, from a ring that can be its next lap. While
  // the ring can shrink as fast as the snake, no lap could be quicker. After that it is annealed
  // for the fewest moves an apple, which drops the outlying ones.
  Path rewind(Path ring, int length, double work) {
    const double end = budget_.spent() + work;
    Trail trail{{}, length};
    int time = 0;
    while (length > kStartLength && time < 3 * kMaxMoves) {
      const int least = std::min<int>(length, ring.size());
      const auto slack = [&] { return static_cast<int>(ring.size()) - length; };
      for (int i = 0; i < 4 && slack() > 1; ++i) annealer_.sweep(ring, time, least, {length, 1e3});
      const int apples = board_.count_apples(ring);
      if (apples == 0) break;
      size_t lap = ring.size();
      if (slack() > 1 || apples < std::ssize(board_.apples)) {
        const double share = std::min(0.5, 1.0 * apples / length);
        quicken(ring, time, least, (end - budget_.spent()) * share);
        // Stopping short frees the first cell to move, but costs time unless there is slack.
        const bool stop_short = slack() > 1 + 0.2 * apples || random_.unit() < 0.2;
        lap = ring.size() * (stop_short ? std::lerp(0.4, 1.0, random_.unit()) : 1);
        while (lap < ring.size() && !board_.apple(ring[lap])) ++lap;
      }
      for (const Cell cell : std::span(ring).first(lap)) {
        router_.sites[cell].release = Trail::release(time++, length);
        length -= board_.apple(cell);
        trail.cells.push_back(cell);
      }
      std::ranges::rotate(ring, ring.begin() + lap);
    }
    for (const Cell cell : trail.cells) router_.sites[cell].release = 0;
    return join(trail);
  }

  // Joins the start to the trail, at the meal where that loses least.
  Path join(const Trail& trail, int spare = 0) {
    int length = trail.final_length, best = INT32_MIN, best_time = -1;
    Path way, best_way;
    for (int time = 0; time < std::ssize(trail.cells) && length > kStartLength; ++time) {
      const Cell cell = trail.cells[time];
      router_.sites[cell].release = Trail::release(time, length);
      if (!board_.apple(cell)) continue;
      const int owed = --length - kStartLength;
      for (int tries = 0; tries < 8; ++tries) {
        const int moves = board_.arrival[cell][tries % 4];
        if (moves > kMaxMoves || moves + spare <= owed || -time - moves <= best) continue;
        if (!walk_back(cell, tries % 4, time, owed, way)) continue;
        const int unpaid = owed - board_.count_apples(way);
        const int merit = -time - moves - kApplePoints * unpaid;
        if (unpaid >= 0 && merit > best) best = merit, best_time = time, best_way = way;
      }
    }
    for (const Cell cell : trail.cells) router_.sites[cell].release = 0;
    if (best_time < 0 && spare < trail.final_length) return join(trail, 4 * spare + 16);
    Path path(best_way.rbegin(), best_way.rend());
    path.insert(path.end(), trail.cells.rend() - best_time - 1, trail.cells.rend());
    // A snake that has missed some meals makes them up by going on round the last lap.
    const auto lap =
        std::find(path.rbegin() + !path.empty(), path.rend(), trail.cells[0]).base() - path.begin();
    if (best_time >= 0 && lap > 0 && best < -std::ssize(path)) {
      for (size_t i = lap; path.size() < kMaxMoves; ++i) path.push_back(path[i]);
    }
    budget_.charge(8 * trail.cells.size());
    return path;
  }

  const Path& roomiest() const { return roomiest_; }

 private:
  float& prize(Cell cell) { return router_.sites[cell].prize; }

  // A sweep of a ring that no body constrains.
  void spin(Path& ring, const Goal& goal) {
    std::ranges::rotate(ring, ring.begin() + random_.below(ring.size()));
    annealer_.sweep(ring, 0, 0, goal);
  }

  // The meals that fit in the move limit if a lap takes the snake's length, but never less than
  // most of a tour: while the snake is short it can keep to the tour's denser parts.
  static double expected_meals(int apples, int tour) {
    const double least = 0.62 * tour, area = 2.0 * apples * kMaxMoves;
    const double meals =
        area > 2 * least * least ? std::sqrt(area - least * least) : area / 2 / least;
    return meals - 0.38 * std::min<double>(apples, meals - least > 0 ? meals - least : 0);
  }

  void quicken(Path& ring, int time, int least, double work) {
    Path trial = ring;
    double pace = 1.0 * ring.size() / board_.count_apples(ring);
    budget_.spend(work, [&](double progress) {
      annealer_.sweep(trial, time, least,
                      {least, pace * std::lerp(1.3, 1.0, progress), std::lerp(0.6, 0.15, progress),
                       0.15 * pace * (1 - progress), far_share_});
      const int apples = board_.count_apples(trial);
      if (trial.size() <= pace * apples + 1e-6) ring = trial, pace = 1.0 * ring.size() / apples;
    });
  }

  // A quickest way from the start into `cell`, last move first, passing `owed` apples if it can.
  bool walk_back(Cell cell, int heading, int time, int owed, Path& way) {
    way.clear();
    for (int moves = board_.arrival[cell][heading]; --moves > 0;) {
      cell -= board_.steps[heading];
      budget_.charge(20);
      if (router_.sites[cell].release > ++time) return false;
      way.push_back(cell);
      owed -= board_.apple(cell);
      const int reverse = heading ^ 2;
      for (int turn = 0, best = -1; turn < 4; ++turn) {
        if (turn == reverse || board_.arrival[cell][turn] != moves) continue;
        const Cell before = cell - board_.steps[turn];
        const int merit = random_.below(8) + 8 * (board_.apple(before) == (owed > 0)) +
                          16 * (router_.sites[before].release <= time + 1);
        if (merit > best) best = merit, heading = turn;
      }
    }
    const auto body = board_.starting_body();
    return std::all_of(body.rbegin(), body.rend(),
                       [&](Cell at) { return router_.sites[at].release <= ++time; });
  }

  const Board& board_;
  const Bound& bound_;
  Random& random_;
  Budget& budget_;
  Router& router_;
  Annealer annealer_;
  Path wanted_;     // the apples that a tour may want
  double spacing_;  // the usual distance between them
  double far_share_;
  Path roomiest_;
  double best_meals_ = 0;
  double roomiest_merit_ = 0;
};

// ---- The apple beam -----------------------------------------------------------------------------

// Beam search whose step is a route to the next apple. It is free of any ring, so it finds what a
// ring cannot: changing orders while the snake is short, and one-way dashes.
class AppleBeam {
 public:
  AppleBeam(Context& context, Router& router)
      : board_(context.board), random_(context.random), budget_(context.budget), router_(router) {}

  // The best continuation found for a run's beginning.
  Path forwards(std::span<const Cell> prefix, size_t width) {
    Path path{board_.start - 1 + board_.stride, board_.start - 1, board_.start};
    path.insert(path.end(), prefix.begin(), prefix.end());
    steps_.clear(), forwards_ = true, length_ = kStartLength + board_.count_apples(prefix);
    Node root{-1, -kStartLength};
    for (const Cell cell : path) lay(root, cell);
    path = search(root, width);
    return {path.begin() + kStartLength, path.end()};
  }

  // Continues a trail, which ends on an apple, until the snake is as short as at the start.
  Trail backwards(const Trail& trail, size_t width) {
    steps_.clear(), forwards_ = false, length_ = trail.final_length;
    Node root{-1, -1};
    for (const Cell cell : trail.cells) lay(root, cell), length_ -= board_.apple(cell);
    return {search(root, width), trail.final_length};
  }

 private:
  struct Node {
    int step, time;
    uint64_t meals = 0;  // a byte for each of the last few
    int side = 0;
  };
  struct Child {
    int rank, parent;
    Cell apple;
    int moves, side;
  };
  static constexpr int kShuffle = 64;  // a rank is a time, with random low digits

  // Forwards a cell is held for the length that the snake has on coming back, so releases stay
  // fixed and the clock runs a length behind.
  int clock(const Node& node, int length) const {
    return node.time + (forwards_ ? kMaxMoves - length : 0);
  }

  void lay(Node& node, Cell cell) {
    ++node.time;
    const int release = forwards_ ? node.time + kMaxMoves : Trail::release(node.time, length_);
    steps_.push_back({node.step, cell, release});
    node.step = steps_.size() - 1;
  }

  void show_body(const Node& node, bool shown) {
    const int now = clock(node, length_);
    int cells = 0;
    for (int i = node.step; i >= 0 && steps_[i].release > now; i = steps_[i].before, ++cells) {
      router_.sites[steps_[i].cell].release = shown ? steps_[i].release : 0;
    }
    budget_.charge(2 * cells);
  }

  // Lists a node's next meals, timed by distances alone. The body up to its last meal is shown.
  void offer(const Node& node, int length) {
    const Step& head = steps_[node.step];
    // Going backwards, the start draws the last few meals towards it.
    const double pull = forwards_ ? 0 : std::max(0.0, 1 - (length - 4) / horizon_);
    for (const auto& [apple, distance] : router_.atlas.neighbours(head.cell)) {
      const int release = apple == head.cell ? head.release : router_.sites[apple].release;
      int moves = std::max(distance, release + forwards_ - clock(node, length));
      moves += (moves - distance) % 2;
      const int time = node.time + moves + pull * board_.distance(apple);
      offers_.push_back({time * kShuffle + random_.below(kShuffle), static_cast<int>(next_.size()),
                         apple, moves,
                         random_.unit() < 0.2 ? random_.pick(std::array{0, 1, 3}) : node.side});
      budget_.charge(60);
    }
    next_.push_back(node);
  }

  std::optional<Node> reach(Node node, const Child& child) {
    const Cell head = steps_[node.step].cell;
    const int now = clock(node, length_);
    router_.begin(head, now);
    if (child.apple == head) {  // a loop: step aside first
      for (int way = random_.below(4), last = way + 4; way < last && router_.moves() == 0; ++way) {
        const Cell cell = head + board_.steps[way % 4];
        if (router_.open(cell) && router_.sites[cell].release <= now + 1)
          router_.ear.push_back(cell);
      }
      if (router_.moves() == 0) return {};
    }
    const auto route = [&](int side) {
      return router_.extend(child.apple, now + child.moves, child.moves + 30, side);
    };
    const int aside = router_.moves();
    if (!(child.side && route(child.side))) {
      router_.ear.resize(aside + 1);
      if (!route(0)) return {};
    }
    for (const Cell cell : std::span(router_.ear).subspan(1)) lay(node, cell);
    node.meals = node.meals << 8 | (mix(child.apple) & 255);
    node.side = child.side;
    return node;
  }

  Path search(const Node& root, size_t width) {
    for (const Cell apple : board_.apples) router_.sites[apple].slot = Router::kTaken;
    budget_.charge(4 * board_.apples.size() + 8 * steps_.size());
    next_.clear(), offers_.clear();
    horizon_ = 10.0 * std::pow(10, random_.unit());
    show_body(root, true);
    offer(root, length_);
    show_body(root, false);
    int winner = root.step, best = INT32_MIN;
    for (; !offers_.empty() && length_ > kStartLength - forwards_ && budget_.left() > 0 &&
           steps_.size() < 4'000'000;
         length_ += forwards_ ? 1 : -1) {
      advance(width);
      if (!forwards_ && !next_.empty()) best = INT32_MIN;
      for (const Node& node : next_) {
        const int merit = forwards_ ? score_of(length_, node.time)
                                    : -node.time - board_.distance(steps_[node.step].cell);
        if (merit > best) best = merit, winner = node.step;
      }
    }
    for (const Cell apple : board_.apples) router_.sites[apple].slot = Router::kFree;
    return unwind(steps_, winner);
  }

  // Routes the most promising offers. Quotas on the apple and on the recent past keep it varied.
  void advance(size_t width) {
    const std::vector<Node> beam = std::exchange(next_, {});
    std::vector<Child> children = std::exchange(offers_, {});
    std::ranges::sort(children, {}, &Child::rank);
    std::unordered_map<uint64_t, size_t> twins, fellows;
    const size_t apples = board_.apples.size();
    int tries = width * 4 + 20;
    for (const Child& child : children) {
      if (next_.size() == width || tries == 0) break;
      const Node& parent = beam[child.parent];
      size_t& same_past =
          twins[mix((parent.meals & ((1ULL << (int)16) - 1)) << 8 ^ mix(child.apple)) + child.side];
      size_t& same_apple = fellows[child.apple];
      budget_.charge(50);
      if (same_past >= 1 + width / 16 / apples || same_apple > width / std::min<size_t>(8, apples))
        continue;
      --tries;
      show_body(parent, true);
      const std::optional<Node> node = reach(parent, child);
      if (node && (!forwards_ || node->time <= kMaxMoves))
        ++same_past, ++same_apple, offer(*node, length_ + (forwards_ ? 1 : -1));
      show_body(parent, false);
    }
  }

  const Board& board_;
  Random& random_;
  Budget& budget_;
  Router& router_;
  bool forwards_ = true;
  int length_ = 0;
  double horizon_ = 0;
  std::vector<Step> steps_;
  std::vector<Node> next_;
  std::vector<Child> offers_;
};

// ---- The move beam ------------------------------------------------------------------------------

// Beam search whose step is one move, over distinct body shapes. It threads the last gaps of a
// full board, and as long as it is wide enough it is an exhaustive search.
class MoveBeam {
 public:
  explicit MoveBeam(Context& context) : board_(context.board), context_(context) {}

  // The best continuation of `prefix` that scores above `floor`; empty if none is found.
  Path search(std::span<const Cell> prefix, int floor, size_t width, double work) {
    const double end = std::max(0.0, context_.budget.left() - work);
    width = std::clamp<size_t>(width, 1, kMemory / (4 * board_.size() + 600));
    beam_.assign(1, {Snake(board_), -1});
    steps_.clear();
    for (const Cell cell : prefix) advance(beam_[0], cell);
    seen_.assign(std::bit_ceil(width * 16), 0);
    context_.budget.charge(15 * prefix.size() + seen_.size() / 2 + board_.size());
    best_ = floor, winner_ = -1, exhaustive_ = true;
    for (int time = prefix.size() + 1; time <= kMaxMoves && !beam_.empty(); ++time) {
      if (score_of(context_.bound.length, time) <= best_) break;
      if (context_.budget.left() <= end || steps_.size() > kMemory / 16) {
        exhaustive_ = false;
        break;
      }
      expand(time);
      if (children_.size() > width) thin(width);
      descend();
    }
    return unwind(steps_, winner_);
  }

  // Whether the last search left nothing out.
  bool exhaustive() const { return exhaustive_; }

 private:
  static constexpr size_t kMemory = 48 << 20;
  struct Node {
    Snake snake;
    int step;
    int children = 0;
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

  // A shape met before was met no later, so it is dropped.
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
        children_.push_back({length * 1024 + context_.random.below(1024), parent, to});
      }
    }
    context_.budget.charge(50 + 50 * children_.size());
  }

  // Keeps the longest snakes, with a handicap for those whose head is where many others' are.
  void thin(size_t width) {
    exhaustive_ = false;
    std::ranges::sort(children_, std::greater(), &Child::rank);
    crowd_.resize(board_.size());
    for (Child& child : children_) child.rank -= crowd_[child.cell]++ * 32768 / width;
    for (const Child& child : children_) crowd_[child.cell] = 0;
    context_.budget.charge(children_.size() * 5 * std::bit_width(width));
    std::ranges::nth_element(children_, children_.begin() + width, std::greater(), &Child::rank);
    children_.resize(width);
  }

  // A parent's last child takes over its board; only the others need a copy.
  void descend() {
    for (const Child& child : children_) ++beam_[child.parent].children;
    next_.clear();
    for (const Child& child : children_) {
      Node& parent = beam_[child.parent];
      const bool last = --parent.children == 0;
      next_.push_back({last ? std::move(parent.snake) : parent.snake, parent.step});
      advance(next_.back(), child.cell);
      context_.budget.charge(last ? 40 : 40 + Snake::cost(board_));
    }
    beam_.swap(next_);
  }

  const Board& board_;
  Context& context_;
  std::vector<Node> beam_, next_;
  std::vector<Child> children_;
  std::vector<Step> steps_;
  std::vector<uint64_t> seen_;  // forgetful: a lost entry costs time, never an answer
  std::vector<int> crowd_;
  int best_ = 0, winner_ = -1;
  bool exhaustive_ = true;
};

// ---- The search ---------------------------------------------------------------------------------

constexpr double kUsualWork = 1.4e9;
constexpr size_t kSmallBoard = 50;  // cells; up to here the move beam does most of the work

// Plans many runs, then improves the better ones at both ends, dropping the weaker as it goes.
class Searcher {
 public:
  Searcher(const Context& context, std::atomic<int>& shown) : context_(context), shown_(shown) {}

  // Rounds double in size, so a long search has a good answer early.
  Run search() {
    for (double work = kUsualWork; !finished(); work *= 2) {
      round(budget_.left() < 2 * work ? budget_.left() : work);
    }
    return best_;
  }

 private:
  bool finished() const {
    return proven_ || best_.score == context_.bound.score || budget_.left() <= 0;
  }

  void round(double work) {
    const double end = budget_.left() - work, size = work / kUsualWork;
    const auto progress = [&] { return finished() ? 1 : 1 - (budget_.left() - end) / work; };
    const double usual_job = 1 * (3e4 * context_.bound.length + 2e6 * board_.apples.size());
    job_ = std::min(work * 0.6, usual_job * std::min(size, std::sqrt(size)));

    // A small or narrow board may be searched out; elsewhere this gives up soon.
    std::vector<Run> pool{best_};
    const double share = board_.reachable.size() <= kSmallBoard ? 0.6 : 0.004;
    for (size_t width = 16; progress() < share / 3; width *= 4) {
      end_by_moves(pool[0], 0, width, work * share);
      proven_ = move_beam_.exhaustive();
    }
    if (!finished()) end_by_apples(scout_, 0, context_.bound.length, work * 0.03);

    while (!finished()) {
      pool.push_back(plan(progress() > 0.2));
      if (pool.back().path.empty()) pool.pop_back();
      if (progress() + job_ / work > 0.55) break;
    }
    if (!finished() && scout_.score > 0.85 * best_.score)
      end_by_apples(scout_, 0, best_.length, work * 0.12);
    pool.push_back(scout_);

    for (double done = progress(); done < 1; done = progress()) {
      std::ranges::stable_sort(pool, &Run::beats);
      pool.resize(std::min<size_t>(pool.size(), 1 + 20 * std::max(0.0, 0.9 - done)));
      improve(pool[random_.below(pool.size())], done > 0.9);
    }
  }

  // A new run. Once `informed`, the best so far says what limits the snake: time or room.
  Run plan(bool informed) {
    budget_.charge(1e5);
    const bool out_of_time = best_.moves > kMaxMoves - 2 * kApplePoints;
    const int reached = kStartLength + (best_.score + best_.moves) / kApplePoints;
    const int hint = informed && out_of_time ? reached + random_.below(5) : 0;
    Path ring = planner_.roomiest();
    if (ring.empty() || !informed || out_of_time || random_.unit() > 0.5) {
      ring = planner_.tour(job_ * 0.35);
    }
    Run run;
    if (ring.empty()) return run;
    keep(run, planner_.plan(ring, hint, job_ * 0.65));
    // Among few apples the beam often opens far better, and then the run should be judged so.
    const int meals = ring.size() * std::lerp(0.5, 1.2, random_.unit());
    if (board_.apples.size() < 100) reopen(run, meals, job_ * 0.7);
    return run;
  }

  // A new ending drops a run's surplus moves, so where time is the limit it waits until the last.
  void improve(Run& run, bool last_touches) {
    budget_.charge(1e4);
    const double work = job_ * 0.5 * random_.unit();
    const bool end_is_open = last_touches || run.moves < kMaxMoves - 3 * kApplePoints;
    if (!run.path.empty() && !(end_is_open && random_.unit() < 0.5)) {
      reopen(run, run.length * std::pow(random_.unit(), 2), work);
      return;
    }
    const double laps = 3 * random_.unit() * (random_.below(8) ? 1 : 8);
    const int back = std::min<int>(run.moves, laps * run.length);
    if (random_.unit() < 0.15) {
      end_by_apples(run, run.moves - back, 10 + board_.count_apples(run.answer().last(back)), work);
    } else {
      end_by_moves(run, run.moves - back, work / 200 / (back + 30), 4 * work);
    }
  }

  static size_t apple_width(double work, int meals) {
    return std::min(2e4, 2 + work / meals / (4000 + 4 * meals));
  }

  // Replaces a run's first few meals.
  void reopen(Run& run, int meals, double work) {
    meals = std::min(meals + 1, run.length - kStartLength);
    if (meals == 0) return;
    auto kept = run.path.begin();
    for (int eaten = board_.apple(*kept); eaten < meals;) eaten += board_.apple(*++kept);
    const Trail trail{{run.path.rbegin(), std::reverse_iterator(kept)}, run.length};
    Run found = score(planner_.join(apple_beam_.backwards(trail, apple_width(work, meals))));
    graft(found, run), graft(found, scout_);
    if (!run.beats(found)) run = std::move(found);
  }

  // Gives a run the donor's opening, up to a meal that they share and that the donor makes sooner.
  void graft(Run& run, const Run& donor) {
    std::vector<std::array<int, 3>> joints;  // the gain, and the moves up to that meal in each
    const auto next_meal = [&](const Path& path, int moves) {
      while (!board_.apple(path[moves++])) continue;
      return moves;
    };
    for (int n = std::min(run.length, donor.length), own = 0, given = 0; n > kStartLength; --n) {
      own = next_meal(run.path, own), given = next_meal(donor.path, given);
      if (given < own && run.path[own - 1] == donor.path[given - 1])
        joints.push_back({own - given, own, given});
    }
    budget_.charge(2 * run.path.size());
    std::ranges::sort(joints, std::greater());
    for (size_t i = 0; i < joints.size(); i += 1 + i / 2) {
      const auto [gain, own, given] = joints[i];
      Path path(donor.path.begin(), donor.path.begin() + given);
      path.insert(path.end(), run.path.begin() + own, run.path.end());
      if (Run found = score(path); found.beats(run)) return void(run = std::move(found));
    }
  }

  // These replace what follows a run's first `moves` moves.
  void end_by_apples(Run& run, int moves, int meals, double work) {
    keep(run, apple_beam_.forwards(std::span(run.path).first(moves), apple_width(work, meals)));
  }
  void end_by_moves(Run& run, int moves, size_t width, double work) {
    keep(run, move_beam_.search(std::span(run.path).first(moves), run.score, width, work));
  }

  Run score(Path path) {
    Run run = play(board_, std::move(path));
    budget_.charge(15 * run.path.size() + Snake::cost(board_) + 5000);
    if (run.beats(best_)) best_ = run, shown_ = run.score;
    return run;
  }

  void keep(Run& run, Path path) {
    if (Run found = score(std::move(path)); !run.beats(found)) run = std::move(found);
  }

  Context context_;
  const Board& board_ = context_.board;
  Random& random_ = context_.random;
  Budget& budget_ = context_.budget;
  Router router_{context_};
  Planner planner_{context_, router_};
  AppleBeam apple_beam_{context_, router_};
  MoveBeam move_beam_{context_};
  std::atomic<int>& shown_;
  Run best_, scout_;
  bool proven_ = false;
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

// The best run of several independent searchers. Without a time limit there are always two, each
// with a fixed amount of work, so the answer does not depend on the threads.
Run solve(const Board& board, const Options& options) {
  constexpr unsigned kMostSearchers = 8;  // each may take about 100 MiB
  const Bound bound(board);
  if (bound.score == 0) return {};
  double usual_work = board.reachable.size() <= kSmallBoard ? kUsualWork * 0.55 : 1.4 * 1e9;
  if (board.size() > 50000) usual_work *= 0.7;
  const Budget budget = options.seconds ? Budget(*options.seconds * 1e9, options.began)
                                        : Budget(usual_work, std::nullopt);
  const unsigned searchers = options.seconds ? std::min(options.threads, kMostSearchers) : 2;
  std::vector<std::atomic<int>> scores(searchers);
  std::vector<std::future<Run>> runs;
  for (unsigned i = 0; i < searchers; ++i) {
    if (i >= options.threads) runs[i - options.threads].wait();
    runs.push_back(std::async(std::launch::async, [&, i] {
      return Searcher({board, bound, Random(mix(options.seed) + i), budget}, scores[i]).search();
    }));
  }
  Run best;
  for (std::future<Run>& run : runs) {
    while (options.progress &&
           run.wait_for(std::chrono::milliseconds(250)) == std::future_status::timeout) {
      const std::chrono::duration<double> elapsed = Clock::now() - options.began;
      std::fprintf(stderr, "\r%0.1f s: score %d\033[K", elapsed.count(),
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
  --threads N  use at most N threads, from 1 to 256 (default: one for each core)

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
      options.threads = parse_number(word, value(), 1U, 256U);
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
