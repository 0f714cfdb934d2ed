#include "harness/referee/text.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace referee {
namespace {

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
constexpr std::array<std::string_view, 3> kBlanks = {" ", "\t", "\xC2\xA0"};  // web pages use NBSP

std::string_view trim(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    for (const std::string_view blank : kBlanks) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

}  // namespace

std::string read_file(const std::string& path) {
  std::FILE* file = path == "-" ? stdin : std::fopen(path.c_str(), "rb");
  if (file == nullptr) throw BadInput(0, std::strerror(errno));
  std::string text;
  std::array<char, 1 << 14> chunk{};
  while (text.size() <= kMaxInputBytes && !std::feof(file) && !std::ferror(file)) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
  }
  const int error = std::ferror(file) ? errno : 0;
  if (file != stdin) std::fclose(file);
  if (error != 0) throw BadInput(0, error == EISDIR ? "is a folder" : std::strerror(error));
  return text;
}

Lines::Lines(std::string_view text) : rest_(text) {
  if (text.size() > kMaxInputBytes) throw BadInput(0, "is larger than the limit of 8 MiB");
  if (text.find('\0') != std::string_view::npos) {
    throw BadInput(1, "the file holds NUL bytes, as UTF-16 text does; save it as UTF-8");
  }
  if (rest_.starts_with(kByteOrderMark)) rest_.remove_prefix(kByteOrderMark.size());
}

bool Lines::next(Line& line) {
  while (!rest_.empty()) {
    const auto ends_line = [](char c) { return c == '\n' || c == '\r'; };
    const std::size_t length = std::find_if(rest_.begin(), rest_.end(), ends_line) - rest_.begin();
    const std::string_view text = trim(rest_.substr(0, length));
    rest_.remove_prefix(length);
    if (!rest_.empty()) rest_.remove_prefix(rest_.starts_with("\r\n") ? 2 : 1);
    ++number_;
    if (text.empty()) continue;
    line = {number_, text};
    return true;
  }
  return false;
}

std::string describe(char byte) {
  if (byte >= ' ' && byte <= '~') return {'\'', byte, '\''};
  std::array<char, 16> name{};
  std::snprintf(name.data(), name.size(), "byte 0x%02X", static_cast<unsigned char>(byte));
  return name.data();
}

std::string count_of(long long count, const std::string& noun) {
  return std::to_string(count) + ' ' + noun + (count == 1 ? "" : "s");
}

}  // namespace referee
