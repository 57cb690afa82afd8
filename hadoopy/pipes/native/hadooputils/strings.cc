#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

#include "hadoop/SerialUtils.hh"
#include "hadoop/StringUtils.hh"

namespace HadoopUtils {
namespace {

// Bytes with an escape of their own, and the letters that stand for them.
const std::string SPECIAL_BYTES = "\\\t\n ";
const std::string SPECIAL_LETTERS = "\\tns";

Error notA(const char* kind, const std::string& text) {
  return Error("\"" + quoteString(text.substr(0, 200), "") + "\" is not " + kind);
}

bool isWhole(const std::string& text, const char* end) { return !text.empty() && end == text.c_str() + text.size(); }

}  // namespace

std::string toString(int32_t number) { return std::to_string(number); }

int32_t toInt(const std::string& text) {
  char* end;
  long long number = strtoll(text.c_str(), &end, 10);
  if (!isWhole(text, end) || number < INT32_MIN || number > INT32_MAX) throw notA("a 32-bit integer", text);
  return static_cast<int32_t>(number);
}

float toFloat(const std::string& text) {
  char* end;
  float number = strtof(text.c_str(), &end);
  if (!isWhole(text, end)) throw notA("a number", text);
  return number;
}

bool toBool(const std::string& text) {
  if (text != "true" && text != "false") throw notA("true or false", text);
  return text == "true";
}

uint64_t getCurrentMillis() {
  timeval now;
  gettimeofday(&now, nullptr);
  return static_cast<uint64_t>(now.tv_sec) * 1000 + now.tv_usec / 1000;
}

std::vector<std::string> splitString(const std::string& text, const char* separators) {
  std::vector<std::string> pieces;
  size_t start = text.find_first_not_of(separators);
  while (start != std::string::npos) {
    size_t end = text.find_first_of(separators, start);
    pieces.emplace_back(text, start, end - start);
    start = text.find_first_not_of(separators, end);
  }
  return pieces;
}

std::string quoteString(const std::string& text, const char* delimiters) {
  std::string quoted;
  for (unsigned char byte : text) {
    if (byte >= ' ' && byte <= '~' && byte != '\\' && !strchr(delimiters, byte)) {
      quoted += byte;
      continue;
    }
    quoted += '\\';
    size_t special = SPECIAL_BYTES.find(byte);
    if (special != std::string::npos) {
      quoted += SPECIAL_LETTERS[special];
    } else {
      quoted += "0123456789abcdef"[byte >> 4];
      quoted += "0123456789abcdef"[byte & 15];
    }
  }
  return quoted;
}

std::string unquoteString(const std::string& text) {
  std::string plain;
  for (size_t at = 0; at < text.size(); ++at) {
    if (text[at] != '\\') {
      plain += text[at];
      continue;
    }
    const unsigned char* escape = reinterpret_cast<const unsigned char*>(text.c_str()) + ++at;
    size_t special = SPECIAL_LETTERS.find(escape[0]);
    if (special != std::string::npos) {
      plain += SPECIAL_BYTES[special];
    } else if (isxdigit(escape[0]) && isxdigit(escape[1])) {
      plain += static_cast<char>(strtol(text.substr(at++, 2).c_str(), nullptr, 16));
    } else {
      throw notA("a quoted string", text);
    }
  }
  return plain;
}

}  // namespace HadoopUtils
