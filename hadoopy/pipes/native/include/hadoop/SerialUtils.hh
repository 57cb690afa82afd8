// Errors, byte streams, and the wire forms of VIntWritable, VLongWritable, FloatWritable and Text.
#ifndef HADOOP_SERIAL_UTILS_HH
#define HADOOP_SERIAL_UTILS_HH

#include <stdint.h>
#include <stdio.h>

#include <string>

namespace HadoopUtils {

// Thrown out of a mapper or reducer, it fails the task with its message.
class Error {
 public:
  Error(const std::string& message);
  Error(const std::string& message, const std::string& file, int line, const std::string& function);
  const std::string& getMessage() const;

 private:
  std::string message_;
};

// A block and not a do-while, because programs also use it with no semicolon.
#define HADOOP_ASSERT(CONDITION, MESSAGE)                                                            \
  {                                                                                                  \
    if (!(CONDITION)) throw HadoopUtils::Error((MESSAGE), __FILE__, __LINE__, __PRETTY_FUNCTION__); \
  }

class InStream {
 public:
  // Reads exactly `length` bytes, or throws Error.
  virtual void read(void* buffer, size_t length) = 0;
  virtual ~InStream() {}
};

class OutStream {
 public:
  virtual void write(const void* buffer, size_t length) = 0;
  virtual void flush() = 0;
  virtual ~OutStream() {}
};

// Closes a file that it opened by name, and leaves open one that it was handed.
class FileInStream : public InStream {
 public:
  FileInStream();
  bool open(const std::string& name);
  bool open(FILE* file);
  void read(void* buffer, size_t length);
  bool skip(size_t length);
  bool close();
  virtual ~FileInStream();

 private:
  FILE* file_;
  bool owned_;
};

// Closes a file that it opened by name, and leaves open one that it was handed.
class FileOutStream : public OutStream {
 public:
  FileOutStream();
  bool open(const std::string& name, bool overwrite);
  bool open(FILE* file);
  void write(const void* buffer, size_t length);
  bool advance(size_t length);
  void flush();
  bool close();
  virtual ~FileOutStream();

 private:
  FILE* file_;
  bool owned_;
};

class StringInStream : public InStream {
 public:
  StringInStream(const std::string& bytes);
  virtual void read(void* buffer, size_t length);

 private:
  std::string bytes_;  // A copy, since programs pass temporaries.
  size_t position_;
};

void serializeInt(int32_t number, OutStream& stream);
int32_t deserializeInt(InStream& stream);
void serializeLong(int64_t number, OutStream& stream);
int64_t deserializeLong(InStream& stream);
void serializeFloat(float number, OutStream& stream);
float deserializeFloat(InStream& stream);
void deserializeFloat(float& number, InStream& stream);
void serializeString(const std::string& text, OutStream& stream);
void deserializeString(std::string& text, InStream& stream);

}  // namespace HadoopUtils

#endif
