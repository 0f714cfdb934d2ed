// Proven upper bounds on a snake score.
#pragma once

#include "harness/referee/snake_rules.h"

namespace referee::snake {

// The bound from the apples' return time and the room to grow; it ignores travel. O(cells).
int bound(const Board& board);

// Never above `bound`. It also counts dead ends and bottlenecks, the growth during a return and,
// with at most 20 apples, travel. O(cells * apples + 2^apples * apples^2) for those, else O(cells).
int tight_bound(const Board& board);

}  // namespace referee::snake
