// The rectangle of characters that both puzzle formats describe.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "harness/referee/text.h"

namespace referee {

inline constexpr int kMaxSide = 1000;
inline constexpr int kOffGrid = -1;

// Both games spell their directions in this order, so `direction ^ 1` is the opposite one.
enum Direction { kUp, kDown, kLeft, kRight };
inline constexpr std::array kDirections = {kUp, kDown, kLeft, kRight};

// A cell is row * width + column.
struct Grid {
  int width = 0;
  int height = 0;
  std::string cells;

  int size() const { return width * height; }
  int row(int cell) const { return cell / width; }
  int column(int cell) const { return cell % width; }
  bool on_border(int cell) const;
  int neighbour(int cell, Direction direction) const;  // kOffGrid past the edge
  std::vector<std::string> rows() const;
};

// A puzzle file split into header and rows, before a game has looked at it.
class PuzzleText {
 public:
  struct Format {
    bool width_first;
    int min_side;
    std::string_view header;  // the header's shape, for messages
    std::string_view alphabet;
  };

  PuzzleText(std::string_view text, const Format& format);

  int header_line() const { return header_.number; }
  bool header_has_comma() const { return header_.text.find(',') != std::string_view::npos; }
  int line_with(std::string_view characters) const;  // the first row holding any of them, or 0
  int line_of_row(int row) const { return rows_[row].number; }

  // Throws BadInput unless the rows fit the header and the alphabet.
  Grid grid() const;

 private:
  void parse_header();
  bool fits(int width, int height) const;

  Format format_;
  Line header_;
  std::vector<Line> rows_;
  int width_ = 0;
  int height_ = 0;
};

}  // namespace referee
