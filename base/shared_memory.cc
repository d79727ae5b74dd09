#include "base/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>

#include "base/system_error.h"

namespace base {
namespace {

Fd MakeSealedFile(size_t size) {
  Fd fd(memfd_create("browsersim", MFD_CLOEXEC | MFD_ALLOW_SEALING));
  RequireSystem(fd && ftruncate(fd.get(), static_cast<off_t>(size)) == 0 &&
                    fcntl(fd.get(), F_ADD_SEALS, F_SEAL_SHRINK | F_SEAL_GROW | F_SEAL_SEAL) == 0,
                "make shared memory");
  return fd;
}

}  // namespace

SharedMemory::SharedMemory(size_t size) : SharedMemory(MakeSealedFile(size)) {}

SharedMemory::SharedMemory(Fd fd) : fd_(std::move(fd)) {
  Map(lseek(fd_.get(), 0, SEEK_END), MAP_SHARED);
}

SharedMemory SharedMemory::Unshared(size_t size) {
  SharedMemory memory;
  if (size > 0) memory.Map(size, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE);
  return memory;
}

void SharedMemory::Map(size_t size, int flags) {
  void* address = mmap(nullptr, size, PROT_READ | PROT_WRITE, flags, fd_.get(), 0);
  RequireSystem(address != MAP_FAILED, "map shared memory");
  bytes_ = {static_cast<std::byte*>(address), size};
}

SharedMemory::SharedMemory(SharedMemory&& other) noexcept
    : fd_(std::move(other.fd_)), bytes_(std::exchange(other.bytes_, {})) {}

SharedMemory& SharedMemory::operator=(SharedMemory other) noexcept {
  std::swap(fd_, other.fd_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

SharedMemory::~SharedMemory() {
  if (!bytes_.empty()) munmap(bytes_.data(), bytes_.size());
}

}  // namespace base
