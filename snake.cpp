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
#include <future>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <thread>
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
  static constexpr int kFar = 1 << 29;

  Board(const std::vector<std::string_view>& rows, int columns)
      : stride(columns + 1), steps{-stride, 1, stride, -1}, start(stride + 2) {
    terrain.assign(stride + 1, '#');
    for (const std::string_view row : rows) terrain.append(row) += '#';
    terrain.append(stride + 1, '#');
    distance.assign(size(), kFar);
    distance[start] = 0;
    reachable = {start};
    for (size_t i = 0; i < reachable.size(); ++i) {
      const Cell cell = reachable[i];
      if (apple(cell)) apples.push_back(cell);
      for (const int step : steps) {
        if (wall(cell + step) || distance[cell + step] != kFar) continue;
        distance[cell + step] = distance[cell] + 1;
        reachable.push_back(cell + step);
      }
    }
  }

  int size() const { return static_cast<int>(terrain.size()); }
  bool wall(Cell cell) const { return terrain[cell] == '#'; }
  bool apple(Cell cell) const { return terrain[cell] == '+'; }
  int manhattan(Cell a, Cell b) const {
    return std::abs(a / stride - b / stride) + std::abs(a % stride - b % stride);
  }

  std::string letters(const Path& path) const {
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
  std::vector<int> distance;            // from the start
  std::vector<Cell> reachable, apples;  // nearest first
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

  static uint64_t link(Cell from, Cell to) { return mix(static_cast<uint64_t>(from) << 32 | to); }

  std::vector<int16_t> entered;
  Cell head, tail;
  int length = kStartLength, time = 0;
  uint64_t shape;  // a hash of the body's links
};

struct Run {
  Path path;
  int score = 0;
};

// Plays a path by the rules and keeps its best prefix.
Run play(const Board& board, Path path) {
  Snake snake(board);
  int best_score = 0, best_moves = 0;
  for (const Cell cell : path) {
    const Snake::Fate fate = snake.fate(board, cell);
    if (fate == Snake::Fate::kCrashes || snake.time == kMaxMoves) break;
    snake.move(board, cell);
    const int score = score_of(snake.length, snake.time);
    if (score > best_score) best_score = score, best_moves = snake.time;
    if (fate == Snake::Fate::kEatsAndDies) break;
  }
  path.resize(best_moves);
  return {path, best_score};
}

// No run scores more than `score`, and none gains by growing past `length`. Of any k + 1 meals on
// k apples two share a cell, and coming back to a cell takes a body length of moves. The body
// alternates between the chessboard's colours, and only a fatal last meal overlaps it.
struct Bound {
  explicit Bound(const Board& board) {
    const int k = board.apples.size(), cells = board.reachable.size();
    int dark = 0;
    for (const Cell cell : board.reachable) dark += board.distance[cell] % 2;
    const int room = std::min(cells, 2 * std::min(dark, cells - dark) + 1);
    std::vector<int> meal{k > 0 ? board.distance[board.apples[0]] - 1 : kMaxMoves};
    for (int n = 1; n <= room - 2; ++n) {
      meal.push_back(std::max({1, meal[n - 1] + 1, n > k ? meal[n - k] + n - k + 3 : 0}));
      if (meal[n] > kMaxMoves) break;
      score = std::max(score, score_of(n + kStartLength, meal[n]));
      if (n <= kApplePoints * k + k) length = n + kStartLength;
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
  Budget(double seconds, std::optional<Clock::time_point> began)
      : total_(seconds * 1e9), began_(began) {}

  void charge(int64_t work) { work_ += work; }
  double total() const { return total_; }
  double spent() const {
    if (interrupted) return HUGE_VAL;
    if (!began_) return static_cast<double>(work_);
    return std::chrono::duration<double, std::nano>(Clock::now() - *began_).count();
  }
  double left() const { return total_ - spent(); }

 private:
  double total_;
  std::optional<Clock::time_point> began_;
  int64_t work_ = 0;
};

// ---- Beam search --------------------------------------------------------------------------------

// Continues `prefix` one move at a time, keeping at most `width` body shapes, and replaces `best`
// by any better run. Returns true if nothing was left out, so that no continuation beats `best`.
bool beam_search(const Board& board, const Bound& bound, const Path& prefix, size_t width,
                 Run& best, Random& random, Budget& budget) {
  struct Step {
    int before;
    Cell cell;
  };
  struct Node {
    Snake snake;
    int step;
  };
  struct Child {
    int rank, parent;
    Cell cell;
  };
  std::vector<Step> steps;
  std::vector<Node> beam{{Snake(board), -1}}, next;
  for (const Cell cell : prefix) beam[0].snake.move(board, cell);
  std::vector<uint64_t> seen(std::bit_ceil(width * 16));
  std::vector<Child> children;
  std::vector<int> crowd(board.size());
  std::optional<Step> winner;
  bool exhaustive = true;
  for (int time = prefix.size() + 1; time <= kMaxMoves && !beam.empty(); ++time) {
    if (score_of(bound.length, time) <= best.score) break;
    if (budget.left() <= 0) {
      exhaustive = false;
      break;
    }
    children.clear();
    for (size_t parent = 0; parent < beam.size(); ++parent) {
      const Snake& snake = beam[parent].snake;
      for (const int step : board.steps) {
        const Cell to = snake.head + step;
        const Snake::Fate fate = snake.fate(board, to);
        if (fate == Snake::Fate::kCrashes) continue;
        const int length = snake.length + board.apple(to);
        if (score_of(length, time) > best.score) {
          best.score = score_of(length, time);
          winner = {beam[parent].step, to};
        }
        if (fate == Snake::Fate::kEatsAndDies) continue;
        const uint64_t shape = snake.shape_after(board, to);
        if (std::exchange(seen[shape & (seen.size() - 1)], shape) == shape) continue;
        children.push_back({length * 1024 + random.below(1024), static_cast<int>(parent), to});
      }
    }
    if (children.size() > width) {
      exhaustive = false;
      std::ranges::sort(children, std::greater(), &Child::rank);
      for (Child& child : children) child.rank -= crowd[child.cell]++ * 32768 / width;
      for (Child& child : children) crowd[child.cell] = 0;
      std::ranges::sort(children, std::greater(), &Child::rank);
      children.resize(width);
    }
    next.resize(children.size(), beam[0]);
    for (size_t i = 0; i < children.size(); ++i) {
      next[i] = beam[children[i].parent];
      next[i].snake.move(board, children[i].cell);
      steps.push_back({next[i].step, children[i].cell});
      next[i].step = steps.size() - 1;
    }
    budget.charge(children.size() * (200 + board.size() / 16));
    beam.swap(next);
  }
  if (winner) {
    Path ending{winner->cell};
    for (int i = winner->before; i >= 0; i = steps[i].before) ending.push_back(steps[i].cell);
    best.path = prefix;
    best.path.insert(best.path.end(), ending.rbegin(), ending.rend());
  }
  return exhaustive;
}

// ---- The search ---------------------------------------------------------------------------------

Run search(const Board& board, uint64_t seed, Budget budget, std::atomic<int>& shown) {
  const Bound bound(board);
  Random random(seed);
  Run best;
  for (size_t width = 16; best.score < bound.score && budget.left() > 0; width *= 4) {
    if (width * board.size() > 50'000'000) break;
    if (beam_search(board, bound, {}, width, best, random, budget)) break;
    shown = best.score;
  }
  return best;
}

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
  constexpr double kDefaultSeconds = 1.5;
  const Budget budget = options.seconds ? Budget(*options.seconds, options.began)
                                        : Budget(kDefaultSeconds, std::nullopt);
  const unsigned searchers = options.seconds ? options.threads : 2;
  std::vector<std::atomic<int>> scores(searchers);
  std::vector<std::future<Run>> runs;
  for (unsigned i = 0; i < searchers; ++i) {
    if (i >= options.threads) runs[i - options.threads].wait();
    runs.push_back(std::async(std::launch::async, search, std::cref(board), mix(options.seed) + i,
                              budget, std::ref(scores[i])));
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
  print(board.letters(solve(board, options).path) + '\n');
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "snake: %s\n", error.what());
  return 2;
}

}  // namespace snake

int main(int argc, char** argv) { return snake::run_command({argv + 1, argv + argc}); }
