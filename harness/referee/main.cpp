// The referee's command line.
#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <limits>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "harness/referee/games.h"
#include "harness/referee/snake_bound.h"

namespace referee {
namespace {

constexpr std::string_view kHelp = R"(usage: referee GAME PUZZLE MOVES [--json]
       referee validate GAME PUZZLE
       referee trace GAME PUZZLE MOVES
       referee bound BOARD [--json]
       referee generate GAME FAMILY [--seed N] [--size N] [--route]
       referee families GAME

GAME is seals or snake; - names standard input. The first form judges an answer.

  validate   check a puzzle's format
  trace      print the game frame by frame, as JSON
  bound      print a proven upper bound on a snake score; --json adds a tighter one
  generate   print a seeded puzzle; --size sets its sides, and --route prints
             a winning route for that seals map instead
  families   list the kinds of puzzle that generate makes

Exit status: 0 accepted, 1 wrong, 2 malformed moves, 3 bad puzzle or usage.
)";

struct Failure : std::runtime_error {
  using runtime_error::runtime_error;
};

Failure usage(const std::string& cause) { return Failure(cause + "; see referee --help"); }

void complain(const std::string& message) {
  std::fprintf(stderr, "referee: %s\n", message.c_str());
}

void print(std::string_view text) {
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Failure(std::string("cannot write to standard output: ") + std::strerror(errno));
  }
}

struct Arguments {
  explicit Arguments(const std::vector<std::string>& all) {
    for (auto word = all.begin(); word != all.end(); ++word) {
      if (!word->starts_with('-') || *word == "-") {
        words.push_back(*word);
        continue;
      }
      std::string& value = options[*word];
      if ((*word == "--seed" || *word == "--size") && word + 1 != all.end()) value = *++word;
    }
  }

  void expect(std::size_t word_count, const std::set<std::string>& known_options = {}) const {
    for (const auto& [option, value] : options) {
      if (!known_options.contains(option)) throw usage("unknown option " + option);
    }
    if (words.size() != word_count) {
      throw usage(words.size() < word_count ? "too few arguments" : "too many arguments");
    }
    if (std::count(words.begin(), words.end(), "-") > 1) {
      throw usage("only one file can be standard input");
    }
  }

  bool has(const std::string& option) const { return options.contains(option); }

  // 0 when the option is absent.
  std::uint64_t number(const std::string& option, std::uint64_t least, std::uint64_t most) const {
    if (!has(option)) return 0;
    const std::string& text = options.at(option);
    std::uint64_t value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || *end != '\0' || value < least || value > most) {
      throw usage(option + " takes a whole number from " + std::to_string(least) + " to " +
                  std::to_string(most));
    }
    return value;
  }

  const Game& game(std::size_t position) const {
    if (const Game* found = find_game(words[position])) return *found;
    throw usage("unknown game '" + words[position] + "'");
  }

  std::vector<std::string> words;
  std::map<std::string, std::string> options;
};

std::string locate(const std::string& path, const BadInput& fault) {
  return (path == "-" ? "<stdin>" : path) +
         (fault.line != 0 ? ':' + std::to_string(fault.line) : "") + ": " + fault.what();
}

// Reads and parses a file; any fault in it ends the command.
template <class Parse>
auto load(const std::string& path, Parse parse) {
  try {
    return parse(read_file(path));
  } catch (const BadInput& fault) {
    throw Failure(locate(path, fault));
  }
}

Report judge_file(const Puzzle& puzzle, const std::string& path, Json* frames) {
  return load(path, [&](const std::string& moves) {
    try {
      return puzzle.judge(moves, frames);
    } catch (const BadInput& fault) {
      complain(locate(path, fault));
      return malformed(fault);
    }
  });
}

Status judge(const Arguments& arguments) {
  arguments.expect(3, {"--json"});
  const Puzzle puzzle = load(arguments.words[1], arguments.game(0).load);
  const Report report = judge_file(puzzle, arguments.words[2], nullptr);
  if (arguments.has("--json")) {
    print(report.json.text + '\n');
  } else if (report.status != kMalformed) {
    print(report.message + '\n');
  }
  return report.status;
}

void validate(const Arguments& arguments) {
  arguments.expect(3);
  load(arguments.words[2], arguments.game(1).load);
  print("ok\n");
}

void trace(const Arguments& arguments) {
  arguments.expect(4);
  const Puzzle puzzle = load(arguments.words[2], arguments.game(1).load);
  Json frames = Json::array();
  const Report report = judge_file(puzzle, arguments.words[3], &frames);
  Json result = puzzle.scene();
  result.set("frames", frames);
  result.set("verdict", report.json);
  print(result.text + '\n');
}

void bound(const Arguments& arguments) {
  arguments.expect(2, {"--json"});
  const snake::Board board = load(arguments.words[1], snake::parse_board);
  const Json plain = snake::bound(board);
  if (!arguments.has("--json")) return print(plain.text + '\n');
  print(Json::object({{"bound", plain}, {"tight_bound", snake::tight_bound(board)}}).text + '\n');
}

void generate(const Arguments& arguments) {
  arguments.expect(3, {"--seed", "--size", "--route"});
  for (const Family& family : arguments.game(1).families()) {
    if (family.name != arguments.words[2]) continue;
    const auto seed = arguments.number("--seed", 0, std::numeric_limits<std::uint64_t>::max());
    const auto size = arguments.number("--size", family.allowed.least, family.allowed.most);
    const Generated made = family.generate(seed, static_cast<int>(size));
    if (arguments.has("--route") && made.route.empty()) throw usage("--route is for seals maps");
    return print(arguments.has("--route") ? made.route : made.puzzle);
  }
  throw Failure("unknown family '" + arguments.words[2] + "'; see referee families " +
                arguments.words[1]);
}

void families(const Arguments& arguments) {
  arguments.expect(2);
  for (const Family& family : arguments.game(1).families()) {
    print(std::string(family.name) + '\t' + std::string(family.description) + '\n');
  }
}

Status run(const Arguments& arguments) {
  if (arguments.has("--help") || arguments.has("-h")) {
    print(kHelp);
    return kAccepted;
  }
  if (arguments.words.empty()) throw usage("no command given");
  const std::string& name = arguments.words[0];
  if (find_game(name) != nullptr) return judge(arguments);
  const std::map<std::string, void (*)(const Arguments&)> commands = {{"validate", validate},
                                                                      {"trace", trace},
                                                                      {"bound", bound},
                                                                      {"generate", generate},
                                                                      {"families", families}};
  if (!commands.contains(name)) throw usage("unknown game or command '" + name + "'");
  commands.at(name)(arguments);
  return kAccepted;
}

}  // namespace
}  // namespace referee

int main(int argc, char** argv) {
  std::signal(SIGPIPE, SIG_IGN);  // a closed pipe is reported like any other failed write
  try {
    return referee::run(referee::Arguments({argv + 1, argv + argc}));
  } catch (const referee::Failure& failure) {
    referee::complain(failure.what());
    return referee::kBadPuzzleOrUsage;
  }
}
