#include "base/real/sandbox.h"

#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/prctl.h>

#include <array>
#include <cstdlib>
#include <ctime>
#include <filesystem>

#include "base/real/child.h"
#include "base/real/file_broker.h"
#include "base/strings.h"
#include "base/system_error.h"

namespace base::real {
namespace {

// A call that this processor type lacks has a number too, which libseccomp leaves out.
constexpr std::array kHarmlessCalls = {
    // Memory.
    SCMP_SYS(brk), SCMP_SYS(mmap), SCMP_SYS(munmap), SCMP_SYS(mremap), SCMP_SYS(mprotect),
    SCMP_SYS(madvise), SCMP_SYS(membarrier),
    // Threads.
    SCMP_SYS(futex), SCMP_SYS(set_robust_list), SCMP_SYS(rseq), SCMP_SYS(sched_yield),
    SCMP_SYS(sched_getaffinity), SCMP_SYS(sched_getparam), SCMP_SYS(sched_getscheduler),
    SCMP_SYS(getpid), SCMP_SYS(gettid), SCMP_SYS(exit), SCMP_SYS(exit_group),
    // Its own signals. The kernel makes the last call when a stopped process continues.
    SCMP_SYS(rt_sigaction), SCMP_SYS(rt_sigprocmask), SCMP_SYS(rt_sigreturn),
    SCMP_SYS(restart_syscall),
    // Time and chance.
    SCMP_SYS(clock_gettime), SCMP_SYS(clock_getres), SCMP_SYS(gettimeofday),
    SCMP_SYS(clock_nanosleep), SCMP_SYS(getrusage), SCMP_SYS(getrandom),
    // The descriptors that it has been given.
    SCMP_SYS(read), SCMP_SYS(write), SCMP_SYS(writev), SCMP_SYS(lseek), SCMP_SYS(close),
    SCMP_SYS(recvmsg), SCMP_SYS(sendmsg), SCMP_SYS(shutdown),
    // gRPC's wait for them, and its look at the kernel's version.
    SCMP_SYS(epoll_create1), SCMP_SYS(epoll_ctl), SCMP_SYS(epoll_wait), SCMP_SYS(epoll_pwait),
    SCMP_SYS(eventfd2), SCMP_SYS(uname)};

void Require(int result) {
  errno = -result;
  RequireSystem(result == 0, "enter the sandbox (BROWSERSIM_NO_SANDBOX=1 does without it)");
}

scmp_arg_cmp ArgumentIs(unsigned position, scmp_datum_t value) {
  return {position, SCMP_CMP_EQ, value};
}

void AddRules(scmp_filter_ctx filter) {
  const auto allow_if = [filter](int call, const scmp_arg_cmp& condition) {
    Require(seccomp_rule_add_array(filter, SCMP_ACT_ALLOW, call, 1, &condition));
  };
  for (const int call : kHarmlessCalls) Require(seccomp_rule_add(filter, SCMP_ACT_ALLOW, call, 0));
  // A new thread, but no new process. A filter cannot see clone3's flags, so it says that the
  // kernel is too old for that call, and the C library uses clone.
  allow_if(SCMP_SYS(clone), {0, SCMP_CMP_MASKED_EQ, CLONE_THREAD, CLONE_THREAD});
  Require(seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0));
  // abort(), but no signal to another process.
  allow_if(SCMP_SYS(tgkill), ArgumentIs(0, getpid()));
  allow_if(SCMP_SYS(prctl), ArgumentIs(0, PR_SET_NAME));
  for (const int command : {F_GETFL, F_SETFL}) allow_if(SCMP_SYS(fcntl), ArgumentIs(1, command));
}

}  // namespace

void FilterSystemCalls() {
  scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ERRNO(EPERM));
  Require(filter ? 0 : -ENOMEM);
  // Threads share their memory, so one that was left out would be a way out for all.
  Require(seccomp_attr_set(filter, SCMP_FLTATR_CTL_TSYNC, 1));
  AddRules(filter);
  Require(seccomp_load(filter));
  seccomp_release(filter);
}

void EnterSandbox(const std::vector<std::string>& readable) {
  UseFileBroker(Fd(kFileBrokerDescriptor), readable);
  const char* off = std::getenv("BROWSERSIM_NO_SANDBOX");
  if (!off || off != std::string_view("1")) FilterSystemCalls();
}

void LoadTimeZone() {
  const char* given = std::getenv("TZ");
  std::string zone(Trim(given ? given : "/etc/localtime", ":"));
  if (zone.starts_with('/')) {
    // ICU has the rules of every zone built in, and needs only the name that the file links to.
    constexpr std::string_view kFolder = "/zoneinfo/";
    std::error_code ignored;
    const std::string file = std::filesystem::canonical(zone, ignored);
    if (const size_t at = file.find(kFolder); at != std::string::npos) {
      zone = file.substr(at + kFolder.size());
    }
    setenv("TZ", zone.c_str(), 1);
  }
  tzset();
}

}  // namespace base::real
