// Conversions between records, which are strings, and the values in them.
#ifndef HADOOP_STRING_UTILS_HH
#define HADOOP_STRING_UTILS_HH

#include <stdint.h>

#include <string>
#include <vector>

namespace HadoopUtils {

std::string toString(int32_t number);

// These throw HadoopUtils::Error unless the whole text, after any leading white space, is such a value.
int32_t toInt(const std::string& text);
float toFloat(const std::string& text);
bool toBool(const std::string& text);

// Milliseconds since 1970.
uint64_t getCurrentMillis();

// The pieces between any of the characters of `separators`, without the empty ones.
std::vector<std::string> splitString(const std::string& text, const char* separators);

// Escapes backslashes, unprintable bytes and `delimiters` as \\, \t, \n, \s (a space) or \ and two hex digits.
std::string quoteString(const std::string& text, const char* delimiters);
std::string unquoteString(const std::string& text);

}  // namespace HadoopUtils

#endif
