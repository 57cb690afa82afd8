// Answers a question about the libraries for each line of input: a word, then two arguments as "x" and hex digits.
#include <iostream>

#include "../../../hadoopy/pipes/native/hadooppipes/digest.hh"
#include "hadoop/SerialUtils.hh"
#include "hadoop/StringUtils.hh"

using namespace HadoopUtils;
using std::string;

struct Bytes : OutStream {
  string data;
  void write(const void* buffer, size_t length) { data.append(static_cast<const char*>(buffer), length); }
  void flush() {}
};

static string throughFile(const string& path, const string& text) {
  FileOutStream out;
  if (!out.open(path, false)) return "refused";
  out.advance(3);
  serializeString(text, out);
  out.close();
  FileInStream in;
  string back;
  in.open(path);
  in.skip(3);
  deserializeString(back, in);
  return back;
}

static string answer(const string& question, const string& a, const string& b) {
  Bytes out;
  StringInStream in(a);
  if (question == "digest") return HadoopPipes::detail::digest(a, b);
  if (question == "toInt") return toString(toInt(a));
  if (question == "toBool") return toString(toBool(a));
  if (question == "quote") return quoteString(a, b.c_str());
  if (question == "unquote") return unquoteString(a);
  if (question == "file") return throughFile(a, b);
  if (question == "readLong") return std::to_string(deserializeLong(in));
  if (question == "readFloat") return std::to_string(deserializeFloat(in));
  if (question == "readString") deserializeString(out.data, in);
  if (question == "writeLong") serializeLong(std::stoll(a), out);
  if (question == "writeFloat") serializeFloat(toFloat(a), out);
  if (question == "split") {
    for (const string& piece : splitString(a, b.c_str())) out.data += "[" + piece + "]";
  }
  return out.data;
}

static string fromHex(const string& word) {
  string quoted;
  for (size_t at = 1; at < word.size(); at += 2) quoted += "\\" + word.substr(at, 2);
  return unquoteString(quoted);
}

int main() {
  for (string question, a, b; std::cin >> question >> a >> b;) {
    try {
      for (unsigned char byte : answer(question, fromHex(a), fromHex(b))) printf("%02x", byte);
      puts("");
    } catch (const Error&) {
      puts("error");
    }
  }
}
