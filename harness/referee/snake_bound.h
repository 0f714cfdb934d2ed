// Proven upper bounds on a snake score.
#pragma once

#include "harness/referee/snake_rules.h"

namespace referee::snake {

// The bound from the apples' return time and the room to grow; it ignores travel. O(cells).
int bound(const Board& board);

}  // namespace referee::snake
