// Both games behind one interface, with the verdicts and traces that programs read.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "harness/referee/generate.h"
#include "harness/referee/json.h"
#include "harness/referee/text.h"

namespace referee {

// The exit statuses of testlib checkers.
enum Status { kAccepted, kWrong, kMalformed, kBadPuzzleOrUsage };

struct Report {
  Status status;
  std::string message;
  Json json;
};

// A parsed puzzle.
struct Puzzle {
  // Throws BadInput on malformed moves. Appends to the array `frames`, if there is one.
  std::function<Report(std::string_view moves, Json* frames)> judge;
  std::function<Json()> scene;  // what a viewer draws before the first move
};

struct Game {
  std::string_view name;
  Puzzle (*load)(std::string_view text);  // throws BadInput
  std::span<const Family> (*families)();
};

const Game* find_game(std::string_view name);  // null if there is none

Report malformed(const BadInput& fault);

}  // namespace referee
