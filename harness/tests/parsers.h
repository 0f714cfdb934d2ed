// Puts the solvers' parsers beside the referee's, for the property test and the fuzzer.
#pragma once

#include <string_view>

#include "harness/referee/seals_rules.h"
#include "harness/referee/snake_rules.h"

#define main seals_main
#include "seals.cpp"  // NOLINT(bugprone-suspicious-include): a solver is one file
#undef main
#define main snake_main
#include "snake.cpp"  // NOLINT(bugprone-suspicious-include)
#undef main

namespace parsers {

inline constexpr int kAccepted = -1;

// The line at which `parse` refuses the text, or kAccepted.
template <class BadInput, class Parse>
int refused_at(Parse parse, std::string_view text) {
  try {
    parse(text);
    return kAccepted;
  } catch (const BadInput& fault) {
    return fault.line;
  }
}

struct Outcomes {
  int solver;
  int referee;
};

inline Outcomes as_seals(std::string_view text) {
  return {refused_at<seals::BadInput>(seals::parse, text),
          refused_at<referee::BadInput>(referee::seals::parse_map, text)};
}

inline Outcomes as_snake(std::string_view text) {
  return {refused_at<snake::BadInput>(snake::parse, text),
          refused_at<referee::BadInput>(referee::snake::parse_board, text)};
}

}  // namespace parsers
