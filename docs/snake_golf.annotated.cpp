// Breadth-first search in which each cell admits more snakes as apples and time go by.
#import <ios>
struct { std::string s; int p, l, t; } q[1 << 20]{"d", 101};  // body and moves, head, apples, time
int w, b[1 << 14], n, S = -1;
main(int, char** v) {
  fscanf(fopen(v[1], "r"), "%*d%d%l[^x]", &w, b + 99);
  for (auto& [s, p, l, t] : q)
    if (l += b[p] % 2, b[p] - 40u < l * t + 7 & s.find(p) > l + 1 & n < 1e6)
      for (int d : {~w, w + 1, 1, -1})
        q[++n] = {char(p) + s + "udrl"[n % 4], p + d, l, t + 1},
        b[p]++,
        l > S ? S = l, *v = &s[t + 1] : 0;
  puts(*v);
}
