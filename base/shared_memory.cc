#include "base/shared_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>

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
  struct stat file = {};
  RequireSystem(fstat(fd_.get(), &file) == 0, "measure shared memory");
  void* address = mmap(nullptr, file.st_size, PROT_READ | PROT_WRITE, MAP_SHARED, fd_.get(), 0);
  RequireSystem(address != MAP_FAILED, "map shared memory");
  bytes_ = {static_cast<std::byte*>(address), static_cast<size_t>(file.st_size)};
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
