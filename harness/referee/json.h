// Writes JSON. Every string given to it is printable ASCII.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace referee {

// One encoded value. Numbers, flags and strings convert to it, so objects read like literals.
struct Json {
  Json() = default;
  Json(int number) : text(std::to_string(number)) {}
  Json(bool flag) : text(flag ? "true" : "false") {}
  Json(const char* string) : Json(std::string(string)) {}
  Json(const std::string& string) : text("\"") {
    for (const char c : string) {
      if (c == '"' || c == '\\') text += '\\';
      text += c;
    }
    text += '"';
  }

  static Json array() { return encoded("[]"); }
  template <class Items>
  static Json array(const Items& items) {
    Json result = array();
    for (const auto& item : items) result.append(item);
    return result;
  }
  static Json object(std::initializer_list<std::pair<const char*, Json>> members = {}) {
    Json result = encoded("{}");
    for (const auto& [key, value] : members) result.set(key, value);
    return result;
  }

  void append(const Json& item) { insert(item.text); }
  void set(const std::string& key, const Json& value) { insert(Json(key).text + ':' + value.text); }

  std::string text = "null";

 private:
  static Json encoded(std::string_view text) {
    Json result;
    result.text = text;
    return result;
  }
  void insert(const std::string& member) {
    if (text.size() > 2) text.insert(text.size() - 1, ",");
    text.insert(text.size() - 1, member);
  }
};

}  // namespace referee
