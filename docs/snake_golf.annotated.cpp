// snake_golf.cpp, laid out and explained. `golf strip` turns this file back into the entry.
//
// The idea: a breadth-first search whose nodes are nothing but strings of moves. Each candidate is
// replayed from the start to learn where its head is, what it ate and whether it bit itself.
// To keep the search narrow, every cell has a toll that rises each time a snake is let in.
// What a snake can pay grows with its apples and with time, so the best fed crowd out the rest,
// yet a busy cell always reopens for the next lap. No best run is recorded: the search is
// arranged to stop on a good snake, and the last one queued is printed.

// #import is an #include one byte shorter. <ios> is the shortest header name that brings both
// std::string and <cstdio>.
#import <ios>

int w,  // Columns. With its newline a row takes w + 1 cells.
    i,  // Candidates tried. Candidate i is node i / 4 followed by move i % 4.
    n,  // The last node in the queue. Node 0 is the empty string.
    p,  // The head's cell.
    t,  // A clock that ticks on every replayed move and is never set back.

    // T[p] is when a head last left p. 'zz' is 31354 and 'AA' is 16705, each a digit shorter.
    T['zz'],
    // The board lives in T's upper half. The zeros before and after it are the top and bottom
    // walls, and the newlines are the sides. A cell's character doubles as its toll.
    *b = T + 'AA';

std::string q[1 << 21];  // The queue.

// main needs no return type, and is the one function that may fall off its end at -O2.
// l is the snake's apples plus one. As argc it starts at 2, which passes the first loop test.
main(int l, char** v) {
  for (
      // Skip the row count, read w, drop one newline. %l[ stores wide characters, which are ints,
      // and "anything but x" is the rest of the file.
      fscanf(fopen(v[1], "r"), "%*d%d %l[^x]", &w, b);

      // Go on while the next parent is in the queue; l holds the verdict from below. The test's
      // value, 1, also resets the replay: no apples, and the head on cell 1.
      p = l = ++i / 4 < l;

      // After the replay, judge the candidate.
      l =
          // It missed its body if the cell was left more than l moves ago. Stamps of earlier
          // replays are older than this whole replay, so T is never cleared.
          t - T[p] > l
          // One unsigned comparison tests both wall and toll: '#', newline and 0 are below
          // '+' (43) and wrap round to more than anyone can pay.
          & b[p] - 43u < l * n << 9
              // Kept. The toll rises by an even amount, so the cell's lowest bit survives.
              // Tolls follow l * n, so the first to overflow is raised by one of the best fed
              // snakes. l turns negative and the loop ends with that snake last in the queue:
              // this is both the time limit and the choice of answer. Any other toll is
              // above i / 4, and the loop goes on.
              ? b[p] += i * 8
              // Dropped. l becomes the queue's length, and the loop ends if that is used up.
              // The last survivor on a small board is nearly always among the longest.
              : n--)

    // Build the candidate in the next free slot and replay it. i starts at 1, so the first move
    // is never 'l', into the neck: the starting body needs no other mention.
    for (int c : q[++n] = q[i / 4] + "lurd"[i % 4])
      T[p] = ++t,
      // '+' is odd and '.' is even.
      l += b[
               //                     u       d      l   r
               // c % 20 / 8          2       0      1   1     (~w is -w - 1)
               // (c ^ 3) % 3         1       1      0   2
               // the step         -w - 1   w + 1   -1   1
               p += c % 20 / 8 * ~w + w + (c ^ 3) % 3] % 2;

  puts(&q[n][0]);  // Shorter than .data().
}
