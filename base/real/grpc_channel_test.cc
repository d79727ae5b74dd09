#include "base/real/grpc_channel.h"

#include <gmock/gmock.h>

#include <deque>
#include <future>
#include <thread>

#include "base/real/message_socket.h"
#include "base/real/real_process.h"
#include "proto/launch.pb.h"

namespace base::real {
namespace {

// Gives one end of a channel to a process of its own, whose threads are never stopped.
std::future<std::unique_ptr<Channel>> Open(Fd socket, bool is_client) {
  static auto& processes = *new std::deque<RealProcess>;
  Process& process = processes.emplace_back("test", 0, proto::RunOptions(), std::span<std::byte>());
  auto opened = std::make_shared<std::promise<std::unique_ptr<Channel>>>();
  process.OnChannel(Method::kNetworkLoad, process.StartTaskRunner("io"),
                    [opened](auto channel) { opened->set_value(std::move(channel)); });
  proto::OpenChannel open;
  open.set_method(static_cast<uint32_t>(Method::kNetworkLoad));
  open.set_is_client(is_client);
  OpenGrpcChannel(process, open, std::move(socket), {});
  return opened->get_future();
}

std::array<std::unique_ptr<Channel>, 2> OpenBothEnds() {
  auto [one, other] = MakeSocketPair();
  auto server = Open(std::move(one), false);
  return {Open(std::move(other), true).get(), server.get()};
}

// Everything up to the end of the stream.
std::vector<std::string> ReceiveAll(Channel& channel) {
  std::vector<std::string> messages;
  std::promise<void> closed;
  channel.Listen({.on_message =
                      [&](std::string message) {
                        messages.push_back(std::move(message));
                        channel.DidHandleMessage();
                      },
                  .on_closed = [&] { closed.set_value(); }});
  closed.get_future().wait();
  return messages;
}

TEST(GrpcChannel, DeliversEverythingInOrderAndThenTheEndInEitherDirection) {
  std::vector<std::string> messages = {"", std::string(size_t{9} << 20, 'x')};
  for (int i = 0; i < 5000; ++i) messages.push_back(std::to_string(i));
  for (const int sender : {0, 1}) {
    auto ends = OpenBothEnds();
    ends[sender]->Listen({});
    for (const std::string& message : messages) ends[sender]->Send(message);
    ends[sender].reset();
    EXPECT_TRUE(ReceiveAll(*ends[1 - sender]) == messages);
  }
}

TEST(GrpcChannel, ClosesWhenThePeerIsGone) {
  auto [ours, theirs] = MakeSocketPair();
  const std::unique_ptr<Channel> client = Open(std::move(ours), true).get();
  client->Send("unheard");
  theirs = Fd();
  EXPECT_THAT(ReceiveAll(*client), testing::IsEmpty());
  for (int i = 0; i < 10; ++i) client->Send(std::string(size_t{1} << 20, 'x'));
  client->WaitForRoom();
}

TEST(GrpcChannel, SenderIsNeverFarAheadOfWhatTheReceiverHasHandled) {
  constexpr int kMebibytes = 200;
  auto ends = OpenBothEnds();
  std::atomic<int> sent = 0;
  std::atomic<int> delivered = 0;
  ends[1]->Listen({.on_message = [&](const std::string&) { ++delivered; }});
  const std::jthread sender([&] {
    for (; sent < kMebibytes; ++sent) {
      ends[0]->WaitForRoom();
      ends[0]->Send(std::string(size_t{1} << 20, 'x'));
    }
  });
  for (int handled = 0; handled < kMebibytes; ++handled) {
    do {
      std::this_thread::sleep_for(2ms);  // A slow receiver. No time is asserted.
    } while (delivered == handled);
    EXPECT_LT(sent - handled, 40);
    ends[1]->DidHandleMessage();
  }
}

}  // namespace
}  // namespace base::real
