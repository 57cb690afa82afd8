// SHA-1 (RFC 3174), HMAC (RFC 2104) and base64 (RFC 4648) are here so that programs need not link OpenSSL.
#include "digest.hh"

#include <stdint.h>

namespace HadoopPipes {
namespace detail {
namespace {

const size_t BLOCK = 64;

uint32_t rotate(uint32_t word, int bits) { return word << bits | word >> (32 - bits); }

void appendBigEndian(std::string& bytes, uint64_t number, int size) {
  while (size--) bytes += static_cast<char>(number >> (8 * size));
}

uint32_t mix(int round, uint32_t b, uint32_t c, uint32_t d) {
  if (round < 20) return ((b & c) | (~b & d)) + 0x5A827999;
  if (round < 40) return (b ^ c ^ d) + 0x6ED9EBA1;
  if (round < 60) return ((b & c) | (b & d) | (c & d)) + 0x8F1BBCDC;
  return (b ^ c ^ d) + 0xCA62C1D6;
}

void absorb(uint32_t state[5], const char* block) {
  uint32_t words[80] = {};
  for (size_t at = 0; at < BLOCK; ++at) words[at / 4] = words[at / 4] << 8 | static_cast<unsigned char>(block[at]);
  for (int at = 16; at < 80; ++at) words[at] = rotate(words[at - 3] ^ words[at - 8] ^ words[at - 14] ^ words[at - 16], 1);
  uint32_t a = state[0], b = state[1], c = state[2], d = state[3], e = state[4];
  for (int round = 0; round < 80; ++round) {
    uint32_t next = rotate(a, 5) + mix(round, b, c, d) + e + words[round];
    e = d, d = c, c = rotate(b, 30), b = a, a = next;
  }
  state[0] += a, state[1] += b, state[2] += c, state[3] += d, state[4] += e;
}

std::string sha1(const std::string& message) {
  std::string padded = message + '\x80';
  while (padded.size() % BLOCK != BLOCK - 8) padded += '\0';
  appendBigEndian(padded, 8 * static_cast<uint64_t>(message.size()), 8);
  uint32_t state[5] = {0x67452301, 0xEFCDAB89, 0x98BADCFE, 0x10325476, 0xC3D2E1F0};
  for (size_t at = 0; at < padded.size(); at += BLOCK) absorb(state, &padded[at]);
  std::string hash;
  for (uint32_t word : state) appendBigEndian(hash, word, 4);
  return hash;
}

std::string masked(const std::string& secret, char mask) {
  std::string key = secret.size() > BLOCK ? sha1(secret) : secret;
  key.resize(BLOCK);
  for (char& byte : key) byte ^= mask;
  return key;
}

std::string base64(const std::string& bytes) {
  const char* alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  std::string text;
  uint32_t pending = 0;
  int bits = 0;
  for (unsigned char byte : bytes) {
    pending = pending << 8 | byte;
    for (bits += 8; bits >= 6; bits -= 6) text += alphabet[pending >> (bits - 6) & 63];
  }
  if (bits) text += alphabet[pending << (6 - bits) & 63];
  while (text.size() % 4) text += '=';
  return text;
}

}  // namespace

std::string digest(const std::string& secret, const std::string& message) {
  return base64(sha1(masked(secret, 0x5C) + sha1(masked(secret, 0x36) + message)));
}

}  // namespace detail
}  // namespace HadoopPipes
