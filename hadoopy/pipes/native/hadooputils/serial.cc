#include <errno.h>
#include <string.h>

#include "hadoop/SerialUtils.hh"

namespace HadoopUtils {
namespace {

// A string grows by this much at a time, so that a corrupt length cannot claim memory that no data backs.
const size_t STRING_STEP = 1 << 20;

bool release(FILE*& file, bool owned) {
  bool closed = !file || !owned || fclose(file) == 0;
  file = nullptr;
  return closed;
}

FILE* opened(FILE* file) {
  if (!file) throw Error("the stream has no open file");
  return file;
}

Error failureTo(const char* action) { return Error(std::string("cannot ") + action + " a file: " + strerror(errno)); }

void writeBigEndian(uint64_t bits, int size, OutStream& stream) {
  unsigned char bytes[8];
  for (int at = size - 1; at >= 0; --at, bits >>= 8) bytes[at] = static_cast<unsigned char>(bits);
  stream.write(bytes, size);
}

uint64_t readBigEndian(int size, InStream& stream) {
  unsigned char bytes[8];
  stream.read(bytes, size);
  uint64_t bits = 0;
  for (int at = 0; at < size; ++at) bits = bits << 8 | bytes[at];
  return bits;
}

}  // namespace

Error::Error(const std::string& message) : message_(message) {}

Error::Error(const std::string& message, const std::string& file, int line, const std::string& function)
    : message_(message + " at " + file + ":" + std::to_string(line) + " in " + function) {}

const std::string& Error::getMessage() const { return message_; }

FileInStream::FileInStream() : file_(nullptr), owned_(false) {}

FileInStream::~FileInStream() { close(); }

bool FileInStream::open(const std::string& name) {
  owned_ = open(fopen(name.c_str(), "rb"));
  return owned_;
}

bool FileInStream::open(FILE* file) {
  close();
  file_ = file;
  owned_ = false;
  return file != nullptr;
}

void FileInStream::read(void* buffer, size_t length) {
  if (fread(buffer, 1, length, opened(file_)) != length) throw feof(file_) ? Error("end of file") : failureTo("read");
}

bool FileInStream::skip(size_t length) { return fseeko(opened(file_), length, SEEK_CUR) == 0; }

bool FileInStream::close() { return release(file_, owned_); }

FileOutStream::FileOutStream() : file_(nullptr), owned_(false) {}

FileOutStream::~FileOutStream() { close(); }

bool FileOutStream::open(const std::string& name, bool overwrite) {
  owned_ = open(fopen(name.c_str(), overwrite ? "wb" : "wbx"));
  return owned_;
}

bool FileOutStream::open(FILE* file) {
  close();
  file_ = file;
  owned_ = false;
  return file != nullptr;
}

void FileOutStream::write(const void* buffer, size_t length) {
  if (fwrite(buffer, 1, length, opened(file_)) != length) throw failureTo("write");
}

bool FileOutStream::advance(size_t length) { return fseeko(opened(file_), length, SEEK_CUR) == 0; }

void FileOutStream::flush() {
  if (fflush(opened(file_)) != 0) throw failureTo("write");
}

bool FileOutStream::close() { return release(file_, owned_); }

StringInStream::StringInStream(const std::string& bytes) : bytes_(bytes), position_(0) {}

void StringInStream::read(void* buffer, size_t length) {
  if (length > bytes_.size() - position_) throw Error("unexpected end of string");
  position_ += bytes_.copy(static_cast<char*>(buffer), length, position_);
}

// A number from -112 to 127 is its own byte. For any other, the first byte gives the sign and the number of bytes.
void serializeLong(int64_t number, OutStream& stream) {
  if (number >= -112 && number <= 127) return writeBigEndian(number, 1, stream);
  uint64_t magnitude = number < 0 ? ~number : number;
  int size = 1;
  while (size < 8 && magnitude >> (8 * size)) ++size;
  writeBigEndian((number < 0 ? -120 : -112) - size, 1, stream);
  writeBigEndian(magnitude, size, stream);
}

int64_t deserializeLong(InStream& stream) {
  int first = static_cast<int8_t>(readBigEndian(1, stream));
  if (first >= -112) return first;
  return first >= -120 ? readBigEndian(-112 - first, stream) : ~readBigEndian(-120 - first, stream);
}

void serializeInt(int32_t number, OutStream& stream) { serializeLong(number, stream); }

int32_t deserializeInt(InStream& stream) { return static_cast<int32_t>(deserializeLong(stream)); }

void serializeFloat(float number, OutStream& stream) {
  uint32_t bits;
  memcpy(&bits, &number, sizeof bits);
  writeBigEndian(bits, sizeof bits, stream);
}

void deserializeFloat(float& number, InStream& stream) {
  uint32_t bits = static_cast<uint32_t>(readBigEndian(sizeof bits, stream));
  memcpy(&number, &bits, sizeof bits);
}

float deserializeFloat(InStream& stream) {
  float number;
  deserializeFloat(number, stream);
  return number;
}

void serializeString(const std::string& text, OutStream& stream) {
  serializeLong(text.size(), stream);
  stream.write(text.data(), text.size());
}

void deserializeString(std::string& text, InStream& stream) {
  int64_t length = deserializeLong(stream);
  if (length < 0) throw Error("a string claims a length of " + std::to_string(length));
  text.clear();
  for (size_t left = length; left > 0;) {
    size_t step = left < STRING_STEP ? left : STRING_STEP;
    text.resize(text.size() + step);
    stream.read(&text[text.size() - step], step);
    left -= step;
  }
}

}  // namespace HadoopUtils
