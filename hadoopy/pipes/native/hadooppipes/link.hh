// The connection to the framework. A message is its code, then its fields: variable-length numbers, and strings.
#ifndef HADOOPY_PIPES_LINK_HH
#define HADOOPY_PIPES_LINK_HH

#include "hadoop/SerialUtils.hh"

namespace HadoopPipes {
namespace detail {

enum class Down {
  START,
  SET_JOB_CONF,
  SET_INPUT_TYPES,
  RUN_MAP,
  MAP_ITEM,
  RUN_REDUCE,
  REDUCE_KEY,
  REDUCE_VALUE,
  CLOSE,
  ABORT,
  AUTHENTICATION_REQ,
};

enum class Up {
  OUTPUT = 50,
  PARTITIONED_OUTPUT,
  STATUS,
  PROGRESS,
  DONE,
  REGISTER_COUNTER,
  INCREMENT_COUNTER,
  AUTHENTICATION_RESP,
};

class Link final : public HadoopUtils::InStream, public HadoopUtils::OutStream {
 public:
  // Connects to the loopback port that the environment names.
  Link();
  Link(const Link&) = delete;
  ~Link();

  // Checks that the other side knows the task's secret, and shows that this side does.
  void authenticate();

  Down command();
  void expect(Down wanted);
  int number() { return HadoopUtils::deserializeInt(*this); }
  void fill(std::string& text) { HadoopUtils::deserializeString(text, *this); }
  std::string text();

  template <class... Fields>
  void send(Up code, const Fields&... fields) {
    put(static_cast<int>(code), fields...);
  }

  void read(void* buffer, size_t length) override;
  void write(const void* buffer, size_t length) override;
  void flush() override;

 private:
  void put(int number) { HadoopUtils::serializeInt(number, *this); }
  void put(int64_t number) { HadoopUtils::serializeLong(number, *this); }
  void put(float number) { HadoopUtils::serializeFloat(number, *this); }
  void put(const std::string& text) { HadoopUtils::serializeString(text, *this); }
  template <class First, class Second, class... Rest>
  void put(const First& first, const Second& second, const Rest&... rest) {
    put(first);
    put(second, rest...);
  }
  void receive();

  int socket_;
  std::string incoming_, outgoing_;
  size_t start_ = 0, end_ = 0;  // The unread part of incoming_.
};

HadoopUtils::Error unexpected(Down command);

}  // namespace detail
}  // namespace HadoopPipes

#endif
