// seals_golf.cpp, token for token. docs/seals_golf.md has its limits and the rival designs.
//
// The search is depth-first. A position is the whole input text, header and newlines included,
// with the seals moved about in it. One call of main plays one move on its own copy of the text
// and then tries every move from there. main also reads the input, a character a call.
//
//   newline 10   # 35   * 42   comma 44   . 46   digits 48-57   D 68   a-z 97-122
//
// So below 46 is ice, 46 is ocean and above 46 is a seal, and the ocean ring keeps every slide
// inside the text.

// The shortest header that brings string, map, getchar and puts. #import is #include less a byte.
#import <regex>

using S = std::string;

// The visited set and every loop counter in one: how many moves each position has tried.
std::map<S, int> v;

// The input as read. Slides pave over the transmitter in a position, but never here.
S b;

// A caller hands its move over in j, e and c: a global needs no parameter and starts at 0.
int j,  // the seal's place in the text
    e,  // its direction, 0 to 3, which the callee turns into a step through the text
    c,  // its letter; 0 when no seal is moving
    x;  // the phase: the last character while reading, -1 (EOF) while searching, 1 once solved

// p is the route so far and s the position. g++ only warns about the missing int and the odd
// parameters, and main is the one function that may end without a return, even at -O2.
//
// Strings are passed by address, so the first call takes argc and argv for two strings. That p
// is never touched. That s is {argv[0], argv[1]}, a pointer and a zero length: a valid "".
main(S p, S s) {
  for (~x
           // Not yet at EOF: append a character and go deeper. The deepest of these calls gets
           // all the text and an empty route, so it is the root of the search.
           ? main("", b += x = getchar())
           // Turn the direction into a step. stoi(b), found without std:: through its argument,
           // is the width W, and a line is W + 1 long. "a ?: b" is GNU for "a ? a : b".
           //
           //   direction   --e   added    step
           //     0 U       -1     -W     -W - 1
           //     1 L        0    x = -1    -1
           //     2 D        1      W      W + 1
           //     3 R        2    x = -1     1
           : e += --e % 2 * stoi(b) ?: x;
       // The slide. No seal is moving at the root or in a reading call, so they skip it.
       c;
       // Step on, and end the slide at anything but ice.
       c *= s[j += e] < 46)
    // Each cell on the way gets the seal if the next one holds a seal, and plain ice otherwise.
    // That one line lifts the seal, lands it and, by never landing it, drowns it.
    s[j] = s[j + e] > 46 ? c : 35;

  // Move i is cell i / 4 with one of the four directions. As i lives in v, a call that meets a
  // position again carries on where the last one stopped, and finds a finished position already
  // at the text's closing NUL. Each move is thus tried once, with no test for "seen before".
  for (int& i = v[s];
       // x is a mask here. -1 lets the character through. 1 leaves no seals, so after the win
       // every call plays nothing more and returns, and the normal exit flushes the answer.
       c = s[j = i / 4] & x;
       // The loop's third clause runs after its body, below.
       c < 65 ?:  // not a seal: nothing to do
           // Zero only for the daddy on the transmitter: 68 & 43. Plain ice gives 68 & 36 = 4,
           // a helper shares bit 32 with either, and a cell where a seal began has bit 64.
           c & b[j] + 1
               // Play the move. Braces take ints for chars, again with only a warning.
               ? main(p + S{10, c, 44, "ULDR"[e]}, s)
               // Moves begin with their newline and puts adds the last, so the route is printed
               // from index 1. The same 1 ends the search.
               : puts(&p[x = 1]))
    // Counted before it is played, or a move that changes nothing would recurse for ever.
    e = ++i % 4;
}
