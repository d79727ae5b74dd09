#include "base/real/sandbox.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/socket.h>
#include <sys/stat.h>

#include <csignal>
#include <filesystem>
#include <fstream>
#include <future>
#include <thread>

#include "base/files.h"
#include "base/real/file_broker.h"
#include "base/real/message_socket.h"

namespace base::real {
namespace {

namespace fs = std::filesystem;

// Each test confines a copy of this process, whose exit status is the error number of one attempt.
class Sandbox : public testing::Test {
 protected:
  Sandbox() {
    fs::create_directories(root_);
    std::ofstream(inside_) << "inside";
    std::ofstream(outside_) << "outside";
  }
  ~Sandbox() override { fs::remove_all(folder_); }

  using Attempt = std::function<int()>;
  static int ErrorOf(const Attempt& attempt) { return attempt() < 0 ? errno : 0; }

  static void ExpectOnlyTheSandboxRefuses(const Attempt& attempt) {
    EXPECT_EXIT(_exit(ErrorOf(attempt)), testing::ExitedWithCode(0), "");
    EXPECT_EXIT((FilterSystemCalls(), _exit(ErrorOf(attempt))), testing::ExitedWithCode(EPERM), "");
  }

  // Runs in the copy. The broker is a process of its own, and ends when that does.
  void EnterWithBroker() const {
    auto [ours, brokers] = MakeSocketPair();
    if (fork() == 0) {
      ours = {};
      ServeFiles(std::move(brokers));
      _exit(0);
    }
    UseFileBroker(std::move(ours), {root_});
    FilterSystemCalls();
  }

  const std::string folder_ = testing::TempDir() + "sandbox-" + std::to_string(getpid());
  const std::string root_ = folder_ + "/root";
  const std::string inside_ = root_ + "/file";
  const std::string outside_ = folder_ + "/file";
};

TEST_F(Sandbox, NoFileCanBeOpenedMadeOrLookedAt) {
  ExpectOnlyTheSandboxRefuses([&] { return open(inside_.c_str(), O_RDONLY); });
  ExpectOnlyTheSandboxRefuses([&] { return creat((root_ + "/new").c_str(), S_IRWXU); });
  ExpectOnlyTheSandboxRefuses([&] { return unlink(outside_.c_str()); });
  ExpectOnlyTheSandboxRefuses([&] {
    struct stat facts = {};
    return stat(inside_.c_str(), &facts);
  });
}

TEST_F(Sandbox, NoSocketCanBeMade) {
  ExpectOnlyTheSandboxRefuses([] { return socket(AF_INET, SOCK_STREAM, 0); });
  ExpectOnlyTheSandboxRefuses([] { return socket(AF_UNIX, SOCK_STREAM, 0); });
}

TEST_F(Sandbox, NoProcessCanBeStartedOrSignalled) {
  ExpectOnlyTheSandboxRefuses([] { return fork(); });
  ExpectOnlyTheSandboxRefuses([] { return execl("/bin/true", "true", nullptr); });
  ExpectOnlyTheSandboxRefuses([test = getpid()] { return kill(test, 0); });
  ExpectOnlyTheSandboxRefuses([test = getpid()] { return tgkill(test, test, 0); });
}

TEST_F(Sandbox, ThreadsFromBeforeAndAfterAreConfinedToo) {
  const auto try_open = [&] { return ErrorOf([&] { return open(inside_.c_str(), O_RDONLY); }); };
  const auto on_both_threads = [&] {
    std::promise<void> confined;
    auto earlier = std::async(std::launch::async, [&, signal = confined.get_future()] {
      signal.wait();
      return try_open();
    });
    FilterSystemCalls();
    confined.set_value();
    _exit(earlier.get() + std::async(std::launch::async, try_open).get());
  };
  EXPECT_EXIT(on_both_threads(), testing::ExitedWithCode(2 * EPERM), "");
}

TEST_F(Sandbox, TheBrokerOpensOnlyWhatIsInsideTheRootsThatWereNamedFirst) {
  const auto read = [this](const FileQuery& query) {
    EnterWithBroker();
    const OpenedFile file = OpenInside(query);
    std::fputs(file.Read(file.size).c_str(), stderr);
    _exit(file.error);
  };
  EXPECT_EXIT(read({root_, inside_}), testing::ExitedWithCode(0), "^inside$");
  EXPECT_EXIT(read({root_, root_ + "/../file"}), testing::ExitedWithCode(EACCES), "^$");
  EXPECT_EXIT(read({folder_, outside_}), testing::ExitedWithCode(EACCES), "^$");
}

}  // namespace
}  // namespace base::real
