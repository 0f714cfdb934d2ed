// Breadth-first search over move strings; each cell charges a toll that long snakes can afford.
#import <ios>
int w, i, n, p, t, T['zz'], *b = T + 'AA';
std::string q[1 << 21];
main(int l, char** v) {
  for (fscanf(fopen(v[1], "r"), "%*d%d %l[^x]", &w, b);
       p = l = ++i / 4 < l;
       l = t - T[p] > l & b[p] - 43u < l * n << 9 ? b[p] += i * 8 : n--)
    for (int c : q[++n] = q[i / 4] + "ludr"[i % 4])
      T[p] = ++t, l += b[p += c % 20 / 8 * ~w + w + (c ^ 3) % 3] % 2;
  puts(&q[n][0]);
}
