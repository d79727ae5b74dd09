#include "base/real/message_socket.h"

#include <arpa/inet.h>
#include <sys/socket.h>

#include <cstring>

#include "base/check.h"
#include "base/system_error.h"
#include "google/protobuf/message_lite.h"

namespace base::real {
namespace {

constexpr size_t kMostDescriptors = 2;

// The arguments of sendmsg and recvmsg, with room for descriptors.
struct Parcel {
  Parcel(void* data, size_t size) : bytes{data, size} {}
  Parcel(const Parcel&) = delete;
  Parcel& operator=(const Parcel&) = delete;

  iovec bytes;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(kMostDescriptors * sizeof(int))> control = {};
  msghdr header = {.msg_iov = &bytes,
                   .msg_iovlen = 1,
                   .msg_control = control.data(),
                   .msg_controllen = control.size()};
};

void Attach(Parcel& parcel, const std::vector<int>& fds) {
  Check(fds.size() <= kMostDescriptors, "a message carries few descriptors");
  const size_t size = fds.size() * sizeof(int);
  cmsghdr* rights = CMSG_FIRSTHDR(&parcel.header);
  rights->cmsg_len = CMSG_LEN(size);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), fds.data(), size);
  parcel.header.msg_controllen = CMSG_SPACE(size);
}

void Detach(Parcel& parcel, std::vector<Fd>& fds) {
  const cmsghdr* rights = CMSG_FIRSTHDR(&parcel.header);
  if (!rights || rights->cmsg_type != SCM_RIGHTS) return;
  for (size_t at = 0; CMSG_LEN(at) < rights->cmsg_len; at += sizeof(int)) {
    int number = -1;
    std::memcpy(&number, CMSG_DATA(rights) + at, sizeof number);
    fds.emplace_back(number);
  }
}

}  // namespace

std::array<Fd, 2> MakeSocketPair() {
  std::array<int, 2> ends = {};
  RequireSystem(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0,
                "make a socket pair");
  return {Fd(ends[0]), Fd(ends[1])};
}

bool MessageSocket::Send(const google::protobuf::MessageLite& message,
                         const std::vector<int>& fds) const {
  const uint32_t length = htonl(message.ByteSizeLong());
  std::string bytes(reinterpret_cast<const char*>(&length), sizeof length);
  message.AppendToString(&bytes);
  for (size_t done = 0; done < bytes.size();) {
    Parcel parcel(&bytes[done], bytes.size() - done);
    if (done == 0 && !fds.empty()) {
      Attach(parcel, fds);
    } else {
      parcel.header.msg_controllen = 0;
    }
    const ssize_t sent = TEMP_FAILURE_RETRY(sendmsg(socket_.get(), &parcel.header, MSG_NOSIGNAL));
    if (sent < 0) return false;
    done += sent;
  }
  return true;
}

std::optional<std::vector<Fd>> MessageSocket::Receive(
    google::protobuf::MessageLite& message) const {
  std::vector<Fd> fds;
  uint32_t length = 0;
  if (!ReceiveBytes(&length, sizeof length, fds) || ntohl(length) > longest_message_) {
    return std::nullopt;
  }
  std::string bytes(ntohl(length), '\0');
  if (!ReceiveBytes(bytes.data(), bytes.size(), fds) || !message.ParseFromString(bytes)) {
    return std::nullopt;
  }
  return fds;
}

bool MessageSocket::ReceiveBytes(void* destination, size_t size, std::vector<Fd>& fds) const {
  for (size_t done = 0; done < size;) {
    Parcel parcel(static_cast<char*>(destination) + done, size - done);
    const ssize_t received =
        TEMP_FAILURE_RETRY(recvmsg(socket_.get(), &parcel.header, MSG_CMSG_CLOEXEC));
    if (received <= 0) return false;
    Detach(parcel, fds);
    done += received;
  }
  return true;
}

}  // namespace base::real
