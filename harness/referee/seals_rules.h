// The rules of seals: the map, the slide, and what makes a route win.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "harness/referee/grid.h"

namespace referee::seals {

inline constexpr char kOcean = '.';
inline constexpr char kIce = '#';
inline constexpr char kTransmitter = '*';
inline constexpr char kDaddy = 'D';

inline bool is_seal(char c) { return c == kDaddy || (c >= 'a' && c <= 'z'); }

struct Map {
  Grid grid;  // ocean, ice and seals
  int transmitter = 0;
};

struct Move {
  char seal;
  Direction direction;
};
using Route = std::vector<Move>;

Map parse_map(std::string_view text);
Route parse_route(std::string_view text);
std::string to_text(const Map& map);
std::string to_text(Move move);

// Where a seal sliding from `from` ends: before the next seal, or in the first ocean cell.
int slide_end(const Grid& grid, int from, Direction direction);

// Lifts the seal off `from` and, unless `to` is ocean, puts it there.
void move_seal(Grid& grid, int from, int to);

struct Slide {
  Move move;
  int from;
  int to;
  bool drowned;
};

struct Verdict {
  bool won = false;
  int moves = 0;
  int bad_move = 0;  // from 1; 0 when no move is to blame
  std::string message;
};

// Replays the route, showing `watch` each slide up to the first bad move.
Verdict judge(const Map& map, const Route& route,
              const std::function<void(const Slide&)>& watch = {});

}  // namespace referee::seals
