#ifndef HADOOPY_PIPES_DIGEST_HH
#define HADOOPY_PIPES_DIGEST_HH

#include <string>

namespace HadoopPipes {
namespace detail {

// The HMAC-SHA1 of `message` in base64: how each side shows that it knows the task's secret.
std::string digest(const std::string& secret, const std::string& message);

}  // namespace detail
}  // namespace HadoopPipes

#endif
