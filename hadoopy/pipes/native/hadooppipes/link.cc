#include "link.hh"

#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>

#include "digest.hh"
#include "hadoop/StringUtils.hh"

using HadoopUtils::Error;

namespace HadoopPipes {
namespace detail {
namespace {

const size_t BUFFER = 128 * 1024;

Error failureTo(const std::string& action) { return Error("cannot " + action + ": " + strerror(errno)); }

// Hadoop 3.5 spells these variables with underscores, and earlier versions with dots.
const char* fromEnvironment(std::string name) {
  if (const char* value = getenv(name.c_str())) return value;
  std::replace(name.begin(), name.end(), '_', '.');
  if (const char* value = getenv(name.c_str())) return value;
  throw Error("this is a Pipes program, and no framework started it. Run it with `hadoopy pipes -program`");
}

std::string readSecret() {
  const char* path = fromEnvironment("hadoop_pipes_shared_secret_location");
  FILE* file = fopen(path, "rb");
  if (!file) throw failureTo(std::string("read the task's secret from ") + path);
  std::string secret;
  for (int byte; (byte = getc(file)) != EOF;) secret += static_cast<char>(byte);
  fclose(file);
  return secret;
}

}  // namespace

Error unexpected(Down command) {
  return Error("the framework sent command " + std::to_string(static_cast<int>(command)) + " out of turn");
}

Link::Link() : incoming_(BUFFER, '\0') {
  sockaddr_in address = {};
  address.sin_family = AF_INET;
  address.sin_port = htons(HadoopUtils::toInt(fromEnvironment("mapreduce_pipes_command_port")));
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  socket_ = socket(AF_INET, SOCK_STREAM, 0);
  if (socket_ < 0 || connect(socket_, reinterpret_cast<sockaddr*>(&address), sizeof address) != 0) {
    throw failureTo("connect to the framework");
  }
  fcntl(socket_, F_SETFD, FD_CLOEXEC);
  int on = 1;
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Link::~Link() { close(socket_); }

void Link::authenticate() {
  expect(Down::AUTHENTICATION_REQ);
  std::string proof = text(), challenge = text(), secret = readSecret();
  if (proof != digest(secret, challenge)) throw Error("the framework does not know the task's secret");
  send(Up::AUTHENTICATION_RESP, digest(secret, proof));
  flush();
}

Down Link::command() {
  Down command = static_cast<Down>(number());
  if (command == Down::ABORT) throw Error("the framework aborted the task");
  return command;
}

void Link::expect(Down wanted) {
  Down found = command();
  if (found != wanted) throw unexpected(found);
}

std::string Link::text() {
  std::string text;
  fill(text);
  return text;
}

void Link::read(void* buffer, size_t length) {
  for (char* into = static_cast<char*>(buffer); length > 0;) {
    if (start_ == end_) receive();
    size_t step = length < end_ - start_ ? length : end_ - start_;
    memcpy(into, &incoming_[start_], step);
    start_ += step, into += step, length -= step;
  }
}

void Link::receive() {
  ssize_t count;
  do count = recv(socket_, &incoming_[0], BUFFER, 0);
  while (count < 0 && errno == EINTR);
  if (count < 0) throw failureTo("read from the framework");
  if (count == 0) throw Error("the framework closed the connection");
  start_ = 0, end_ = count;
}

void Link::write(const void* buffer, size_t length) {
  outgoing_.append(static_cast<const char*>(buffer), length);
  if (outgoing_.size() >= BUFFER) flush();
}

void Link::flush() {
  for (size_t sent = 0; sent < outgoing_.size();) {
    ssize_t count = ::send(socket_, &outgoing_[sent], outgoing_.size() - sent, 0);
    if (count >= 0) sent += count;
    else if (errno != EINTR) throw failureTo("write to the framework");
  }
  outgoing_.clear();
}

}  // namespace detail
}  // namespace HadoopPipes
