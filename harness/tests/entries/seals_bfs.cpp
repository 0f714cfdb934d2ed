// A plain seals entry, which the workbench's tests edit and break.
#include <cstdio>
#include <set>
#include <string>
#include <vector>

int main() {
  int width = 0;
  std::string map;
  if (scanf("%d,%*d", &width) != 1) return 1;
  for (char cell = 0; scanf(" %c", &cell) == 1;) map += cell;
  const size_t goal = map.find('*');
  map[goal] = '#';
  const int steps[] = {-width, width, -1, 1};
  std::vector<std::pair<std::string, std::string>> queue{{map, ""}};
  std::set<std::string> seen;
  for (size_t next = 0; next < queue.size(); ++next) {
    const auto [before, route] = queue[next];
    if (before[goal] == 'D') return printf("%s", route.c_str()) < 0;
    for (size_t from = 0; from < map.size(); ++from) {
      for (int way = 0; way < 4 && before[from] >= 'A'; ++way) {
        std::string after = before;
        size_t to = from;
        while (after[to] != '.' && after[to + steps[way]] < 'A') to += steps[way];
        after[from] = '#';
        if (after[to] != '.') after[to] = before[from];
        std::string nameless = after;
        for (char& cell : nameless) cell = cell >= 'a' ? 'a' : cell;
        if (after.find('D') == std::string::npos || !seen.insert(nameless).second) continue;
        queue.emplace_back(after, route + before[from] + ',' + "UDLR"[way] + '\n');
      }
    }
  }
}
