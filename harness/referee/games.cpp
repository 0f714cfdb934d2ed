#include "harness/referee/games.h"

#include <array>

#include "harness/referee/seals_rules.h"
#include "harness/referee/snake_rules.h"

namespace referee {
namespace {

Report report(Status status, const std::string& message, int moves, int bad_move) {
  constexpr std::array kNames = {"ok", "wrong", "malformed"};
  return {status, message,
          Json::object({{"status", kNames[status]},
                        {"message", message},
                        {"moves", moves},
                        {"bad_move", bad_move != 0 ? Json(bad_move) : Json()}})};
}

Json scene_of(const Grid& terrain) {
  return Json::object({{"width", terrain.width},
                       {"height", terrain.height},
                       {"terrain", Json::array(terrain.rows())}});
}

Puzzle load_seals(std::string_view text) {
  const seals::Map map = seals::parse_map(text);
  const auto judge = [map](std::string_view moves, Json* frames) {
    const auto record = [frames](const seals::Slide& slide) {
      if (frames == nullptr) return;
      frames->append(Json::object({{"move", seals::to_text(slide.move)},
                                   {"seal", std::string(1, slide.move.seal)},
                                   {"from", slide.from},
                                   {"to", slide.to},
                                   {"drowned", slide.drowned}}));
    };
    const seals::Verdict verdict = seals::judge(map, seals::parse_route(moves), record);
    return report(verdict.won ? kAccepted : kWrong, verdict.message, verdict.moves,
                  verdict.bad_move);
  };
  const auto scene = [map] {
    Grid terrain = map.grid;
    Json cells = Json::object();
    for (int cell = 0; cell < terrain.size(); ++cell) {
      if (!seals::is_seal(terrain.cells[cell])) continue;
      cells.set(terrain.cells.substr(cell, 1), cell);
      terrain.cells[cell] = seals::kIce;
    }
    terrain.cells[map.transmitter] = seals::kTransmitter;
    Json result = scene_of(terrain);
    result.set("seals", cells);
    return result;
  };
  return {judge, scene};
}

Puzzle load_snake(std::string_view text) {
  const snake::Board board = snake::parse_board(text);
  const auto judge = [board](std::string_view moves, Json* frames) {
    const auto record = [frames](const snake::Step& step) {
      if (frames == nullptr) return;
      frames->append(Json::object({{"move", std::string(1, snake::kMoveLetters[step.direction])},
                                   {"head", step.head},
                                   {"length", step.length},
                                   {"score", step.score}}));
    };
    const snake::Verdict verdict = snake::judge(board, snake::parse_moves(moves), record);
    Report result = report(kAccepted, verdict.message, verdict.moves, verdict.bad_move);
    result.json.set("score", verdict.score);
    result.json.set("apples", verdict.apples);
    result.json.set("ending", std::string(snake::name_of(verdict.ending)));
    return result;
  };
  const auto scene = [board] {
    Json result = scene_of(board);
    result.set("body", Json::array(snake::starting_body(board)));
    return result;
  };
  return {judge, scene};
}

constexpr std::array<Game, 2> kGames = {{
    {"seals", load_seals, seals::families},
    {"snake", load_snake, snake::families},
}};

}  // namespace

const Game* find_game(std::string_view name) {
  for (const Game& game : kGames) {
    if (game.name == name) return &game;
  }
  return nullptr;
}

Report malformed(const BadInput& fault) {
  const std::string line = fault.line != 0 ? "line " + std::to_string(fault.line) + ": " : "";
  return report(kMalformed, "malformed: " + line + fault.what(), 0, 0);
}

}  // namespace referee
