// Seals on an iceberg: slide the seals until the daddy rests on the transmitter.

#include <unistd.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cerrno>
#include <chrono>
#include <climits>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <memory>
#include <memory_resource>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace seals {

// ---- Reading a map ------------------------------------------------------------------------------

constexpr int kMaxSide = 1000;
constexpr size_t kMaxInputBytes = 8 << 20;

struct Puzzle {
  int width = 0;
  std::vector<std::string> rows;
};

struct BadInput : std::runtime_error {
  BadInput(int line, const std::string& cause) : std::runtime_error(cause), line(line) {}
  int line;
};

struct Line {
  int number;
  std::string_view text;
};

bool isSeal(char c) { return c == 'D' || (c >= 'a' && c <= 'z'); }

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
std::vector<Line> splitLines(std::string_view text) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Line> lines;
  for (int number = 1; !text.empty(); ++number) {
    const auto endsLine = [](char c) { return c == '\n' || c == '\r'; };
    const size_t length = std::ranges::find_if(text, endsLine) - text.begin();
    const std::string_view line = trim(text.substr(0, length));
    if (!line.empty()) lines.push_back({number, line});
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : !text.empty());
  }
  return lines;
}

std::pair<int, int> parseHeader(const Line& header) {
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

void checkNotSnake(const Line& header, std::span<const Line> rows) {
  const auto has = [](const Line& line, char c) { return line.text.find(c) != line.text.npos; };
  const std::string cause = "this looks like a snake board, not a seals map";
  bool hasSealsMark = has(header, ',');
  for (const Line& row : rows) {
    if (has(row, '+')) throw BadInput(row.number, cause);
    hasSealsMark = hasSealsMark || has(row, 'D') || has(row, '*');
  }
  if (!hasSealsMark) throw BadInput(header.number, cause);
}

void checkShape(const Line& header, std::span<const Line> rows, size_t width, size_t height) {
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
      if (text[x] != '.' && text[x] != '#' && text[x] != '*' && !isSeal(text[x]))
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

void checkPieces(const Line& header, std::span<const Line> rows) {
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
  const std::vector<Line> lines = splitLines(text);
  if (lines.empty()) throw BadInput(1, "the input is empty: expected the header WIDTH,HEIGHT");
  const Line& header = lines.front();
  const auto rows = std::span(lines).subspan(1);
  const auto [width, height] = parseHeader(header);
  checkNotSnake(header, rows);
  checkShape(header, rows, width, height);
  checkPieces(header, rows);
  Puzzle puzzle{width, {}};
  for (const Line& row : rows) puzzle.rows.emplace_back(row.text);
  return puzzle;
}

// ---- The rules ----------------------------------------------------------------------------------

using Cell = int32_t;  // row * width + column, within the Iceberg
constexpr Cell kDrowned = INT32_MAX;
constexpr int kMaxSeals = 27;
constexpr int kDaddy = 0;
constexpr int kNobody = -1;

// A direction's axis is direction / 2 (0 vertical, 1 horizontal); odd ones lead to higher cells.
constexpr std::string_view kDirections = "UDLR";

// Where each seal is, the daddy first.
using Position = std::array<Cell, kMaxSeals>;

// The part of the map that matters. A seal only ever stops between two others' cells, so play
// never leaves the box around the pieces, and the rest of the map is dropped.
struct Iceberg {
  explicit Iceberg(const Puzzle& puzzle) {
    int top = kMaxSide, bottom = 0, left = kMaxSide, right = 0;
    for (int y = 0; y < std::ssize(puzzle.rows); ++y)
      for (int x = 0; x < puzzle.width; ++x)
        if (puzzle.rows[y][x] != '.' && puzzle.rows[y][x] != '#') {
          top = std::min(top, y), bottom = y;
          left = std::min(left, x), right = std::max(right, x);
        }
    width = right - left + 1;
    step = {-width, width, -1, 1};
    start.fill(kDrowned);
    lanes.resize(width * (bottom - top + 1));
    for (int y = top, cell = 0; y <= bottom; ++y)
      for (int x = left; x <= right; ++x, ++cell) {
        const char c = puzzle.rows[y][x];
        if (c == '.') continue;
        lanes[cell] = {
            y > top && puzzle.rows[y - 1][x] != '.' ? lanes[cell - width][0] : laneCount++,
            x > left && puzzle.rows[y][x - 1] != '.' ? lanes[cell - 1][1] : laneCount++};
        if (c == '*') goal = cell;
        if (c == 'D') start[kDaddy] = cell;
        if (c >= 'a') start[names.size()] = cell, names += c;
      }
  }

  int width;
  std::array<int, 4> step;                // from a cell to the next, by direction
  std::vector<std::array<int, 2>> lanes;  // by cell and axis; a lane is an unbroken line of ice
  int laneCount = 1;                      // lane 0 is the ocean
  Cell goal = 0;
  Position start;
  std::string names = "D";  // of the seals in `start`
};

// Where a seal comes to rest.
Cell slide(const Iceberg& ice, const Position& position, int seal, int direction) {
  const Cell from = position[seal];
  const int axis = direction / 2, sign = direction % 2 ? 1 : -1;
  Cell blocker = kDrowned;
  for (Cell cell : position)
    if (cell != kDrowned && (cell - from) * sign > 0 &&
        ice.lanes[cell][axis] == ice.lanes[from][axis] &&
        (blocker == kDrowned || (blocker - cell) * sign > 0))
      blocker = cell;
  return blocker == kDrowned ? kDrowned : blocker - ice.step[direction];
}

// ---- Limits -------------------------------------------------------------------------------------

struct Options {
  bool shortest = false;
  double seconds = 60;
  double mebibytes = 2048;
  bool showProgress = false;
};

struct LimitReached : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Watches the clock, and counts the memory that the search's containers draw from it.
class Budget : public std::pmr::memory_resource {
 public:
  explicit Budget(const Options& options) : options_(options) {}
  ~Budget() override {
    if (secondsShown_ > 0) std::fputs("\r\033[K", stderr);
  }

  void tick() {
    if (++positions_ % 64 != 0) return;
    const double seconds = std::chrono::duration<double>(Clock::now() - started_).count();
    if (seconds > options_.seconds)
      throw LimitReached("stopped at the time limit; raise it with --time");
    if (options_.showProgress && seconds >= secondsShown_ + 1)
      std::fprintf(stderr, "\rsearching: %d s, %zu positions, %zu MiB\033[K", ++secondsShown_,
                   positions_, bytes_ >> 20);
  }

 private:
  using Clock = std::chrono::steady_clock;

  void* do_allocate(size_t bytes, size_t alignment) override {
    if (static_cast<double>(bytes_ + bytes) > options_.mebibytes * (1 << 20))
      throw LimitReached("stopped at the memory limit; raise it with --memory");
    bytes_ += bytes;
    return std::pmr::new_delete_resource()->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, size_t bytes, size_t alignment) override {
    bytes_ -= bytes;
    std::pmr::new_delete_resource()->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }

  Options options_;
  Clock::time_point started_ = Clock::now();
  size_t positions_ = 0, bytes_ = 0;
  int secondsShown_ = 0;
};

// ---- Moves worth trying -------------------------------------------------------------------------

struct Move {
  Cell from, to;
};

// Helpers are interchangeable, so the searches keep them sorted, which puts the drowned last.
Position after(Position position, Move move) {
  int seal = std::ranges::find(position, move.from) - position.begin();
  if (seal != kDaddy) {
    for (; seal > 1 && position[seal - 1] > move.to; --seal) position[seal] = position[seal - 1];
    for (; seal + 1 < kMaxSeals && position[seal + 1] < move.to; ++seal)
      position[seal] = position[seal + 1];
  }
  position[seal] = move.to;
  return position;
}

class MoveFinder {
 public:
  explicit MoveFinder(const Iceberg& ice) : ice_(ice), lastInLane_(ice.laneCount, kNobody) {}

  const std::vector<Move>& operator()(const Position& position) {
    Position cells = position;
    int count = 1;
    for (; count < kMaxSeals && cells[count] != kDrowned; ++count)
      if (cells[count] < cells[count - 1]) std::swap(cells[count], cells[count - 1]);
    moves_.clear();
    std::array<uint8_t, kMaxSeals> blocked{};
    for (int seal = 0; seal < count; ++seal)
      for (int axis : {0, 1}) {
        const int other = std::exchange(lastInLane_[ice_.lanes[cells[seal]][axis]], seal);
        if (other == kNobody) continue;
        blocked[seal] |= 1 << (2 * axis);
        blocked[other] |= 2 << (2 * axis);
        const int step = ice_.step[2 * axis + 1];
        if (cells[other] + step == cells[seal]) continue;
        moves_.push_back({cells[other], cells[seal] - step});
        moves_.push_back({cells[seal], cells[other] + step});
      }
    const bool anyEnclosed = std::ranges::find(blocked, 15) != blocked.end();
    for (int seal = 0; seal < count; ++seal) {
      for (int lane : ice_.lanes[cells[seal]]) lastInLane_[lane] = kNobody;
      const bool between = (blocked[seal] & 3) == 3 || (blocked[seal] & 12) == 12;
      if ((between || anyEnclosed) && blocked[seal] != 15 && cells[seal] != position[kDaddy])
        moves_.push_back({cells[seal], kDrowned});
    }
    return moves_;
  }

 private:
  const Iceberg& ice_;
  std::vector<int8_t> lastInLane_;
  std::vector<Move> moves_;
};

// ---- Searching ----------------------------------------------------------------------------------

struct Node {
  const Node* parent;
  Move move;
  int depth;
  const Cell* cells;
};

// Every position reached so far, each with the move that first reached it.
class Tree {
 public:
  Tree(const Iceberg& ice, Budget& budget)
      : seals_(ice.names.size()), arena_(&budget), slots_(256, &budget) {}

  // The new node, or null if the position is known.
  const Node* add(const Position& position, const Node* parent, Move move) {
    if (2 * size_ > slots_.size()) grow();
    uint64_t hash = 0;
    for (size_t i = 0; i < seals_; ++i) hash = (hash + position[i]) * 0x9E3779B97F4A7C15;
    size_t i = home(hash);
    for (; slots_[i].node; i = (i + 1) & (slots_.size() - 1))
      if (slots_[i].hash == hash &&
          std::equal(position.begin(), position.begin() + seals_, slots_[i].node->cells))
        return nullptr;
    std::pmr::polymorphic_allocator<> allocator(&arena_);
    Cell* cells = allocator.allocate_object<Cell>(seals_);
    std::copy_n(position.begin(), seals_, cells);
    slots_[i] = {hash, allocator.new_object<Node>(
                           Node{parent, move, parent ? parent->depth + 1 : 0, cells})};
    ++size_;
    return slots_[i].node;
  }

  Position position(const Node* node) const {
    Position position;
    position.fill(kDrowned);
    std::copy_n(node->cells, seals_, position.begin());
    return position;
  }
  size_t size() const { return size_; }

 private:
  struct Slot {
    uint64_t hash;
    const Node* node;
  };

  size_t home(uint64_t hash) const { return hash >> std::countl_zero(slots_.size() - 1); }

  void grow() {
    std::pmr::vector<Slot> old(2 * slots_.size(), slots_.get_allocator());
    old.swap(slots_);
    for (const Slot& slot : old) {
      if (!slot.node) continue;
      size_t i = home(slot.hash);
      while (slots_[i].node) i = (i + 1) & (slots_.size() - 1);
      slots_[i] = slot;
    }
  }

  size_t seals_, size_ = 0;
  std::pmr::monotonic_buffer_resource arena_;
  std::pmr::vector<Slot> slots_;
};

std::vector<Move> movesTo(const Node* node) {
  std::vector<Move> moves;
  for (; node->parent; node = node->parent) moves.push_back(node->move);
  std::ranges::reverse(moves);
  return moves;
}

// Each move stops next to a seal, so the herd nears the goal by one cell a move at best.
int lowerBound(const Iceberg& ice, const Position& position) {
  int nearest = INT_MAX, sides = 0;
  for (Cell cell : position) {
    if (cell == kDrowned) break;
    const int down = cell / ice.width - ice.goal / ice.width;
    const int across = cell % ice.width - ice.goal % ice.width;
    nearest = std::min(nearest, std::abs(down) + std::abs(across));
    sides |= (down <= 0) | (down >= 0) << 1 | (across <= 0) << 2 | (across >= 0) << 3;
  }
  return sides == 15 ? nearest : kNobody;
}

// Best-first search; A* when `weight` is 1.
std::optional<std::vector<Move>> search(const Iceberg& ice, Budget& budget, int weight) {
  Tree tree(ice, budget);
  MoveFinder findMoves(ice);
  std::pmr::vector<std::pair<int, Node>> open(&budget);
  const auto later = [](const auto& a, const auto& b) { return a.first > b.first; };
  const auto expand = [&](const Node* node, const Position& position) {
    for (Move move : findMoves(position)) {
      const int bound = lowerBound(ice, after(position, move));
      if (bound == kNobody) continue;
      open.push_back({node->depth + 1 + weight * bound, {node, move, 0, nullptr}});
      std::ranges::push_heap(open, later);
    }
  };
  expand(tree.add(ice.start, nullptr, {}), ice.start);
  while (!open.empty()) {
    budget.tick();
    std::ranges::pop_heap(open, later);
    const Node next = open.back().second;
    open.pop_back();
    const Position position = after(tree.position(next.parent), next.move);
    const Node* node = tree.add(position, next.parent, next.move);
    if (!node) continue;
    if (position[kDaddy] == ice.goal) return movesTo(node);
    expand(node, position);
  }
  return std::nullopt;
}

// ---- Routes -------------------------------------------------------------------------------------

struct Step {
  int seal, direction;
};
using Route = std::vector<Step>;

// Gives the anonymous moves of a search their seals and directions.
Route named(const Iceberg& ice, const std::vector<Move>& moves) {
  Route route;
  Position position = ice.start;
  for (Move move : moves) {
    const int seal = std::ranges::find(position, move.from) - position.begin();
    int direction = 0;
    while (slide(ice, position, seal, direction) != move.to) ++direction;
    route.push_back({seal, direction});
    position[seal] = move.to;
  }
  return route;
}

// The route without one step, and without the later steps that then drown a seal or do nothing.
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

Route tidy(const Iceberg& ice, Route route) {
  for (size_t i = route.size(); i-- > 0;)
    if (auto shorter = without(ice, route, i)) route = *shorter, i = route.size();
  return route;
}

// The route as text, or nothing if there is none. Throws LimitReached.
std::optional<std::string> solve(const Puzzle& puzzle, const Options& options) {
  Budget budget(options);
  const Iceberg ice(puzzle);
  const auto moves = search(ice, budget, options.shortest ? 1 : 3);
  if (!moves) return std::nullopt;
  std::string text;
  for (const Step& step : tidy(ice, named(ice, *moves)))
    text += {ice.names[step.seal], ',', kDirections[step.direction], '\n'};
  return text;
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

double positiveNumber(const std::string& option, const char* text) {
  char* end = nullptr;
  const double value = text ? std::strtod(text, &end) : 0;
  if (!(value > 0) || *end) throw std::runtime_error(option + " needs a positive number");
  return value;
}

// Stops just past the size that parse() refuses, so endless input is harmless.
std::string readInput(const std::string& path) {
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
  Options options{.showProgress = isatty(STDERR_FILENO) == 1};
  std::optional<std::string> path;
  std::string name;
  try {
    while (*++arguments) {
      const std::string word = *arguments;
      if (word == "--help" || word == "-h") return print(kHelp);
      if (word == "--shortest") {
        options.shortest = true;
      } else if (word == "--time") {
        options.seconds = positiveNumber(word, *++arguments);
      } else if (word == "--memory") {
        options.mebibytes = positiveNumber(word, *++arguments);
      } else if (path || (word.starts_with('-') && word != "-")) {
        return fail(kBadInput, "unexpected argument " + word + " (see seals --help)");
      } else {
        path = word;
      }
    }
    name = path.value_or("-") == "-" ? "<stdin>" : *path;
    const auto route = solve(parse(readInput(path.value_or("-"))), options);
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
