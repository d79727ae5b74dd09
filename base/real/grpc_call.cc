#include "base/real/grpc_call.h"

#include <fcntl.h>
#include <grpc/byte_buffer.h>
#include <grpc/grpc.h>
#include <grpc/grpc_posix.h>
#include <grpc/grpc_security.h>

#include <array>

#include "base/check.h"
#include "base/os_thread.h"
#include "base/real/grpc_threads.h"

namespace base::real {
namespace {

using Done = GrpcCall::Done;

// Enough for a screenshot of the largest viewport.
constexpr int kLongestMessage = 320 << 20;
constexpr int kFlowControlWindow = 4 << 20;

gpr_timespec Forever() { return gpr_inf_future(GPR_CLOCK_MONOTONIC); }

// Every operation's tag is the callback for its end.
void* Tag(Done done) { return new Done(std::move(done)); }

// Starts gRPC and the `ipc` thread when first asked for.
grpc_completion_queue* CompletionQueue() {
  static grpc_completion_queue* const queue = [] {
    DeferGrpcEventEngine();
    grpc_init();
    grpc_completion_queue* made = grpc_completion_queue_create_for_next(nullptr);
    StartOsThread("ipc", [made] {
      StopGrpcTimerThread();
      for (;;) {
        const grpc_event event = grpc_completion_queue_next(made, Forever(), nullptr);
        const std::unique_ptr<Done> done(static_cast<Done*>(event.tag));
        (*done)(event.success != 0);
      }
    });
    return made;
  }();
  return queue;
}

grpc_arg IntegerArgument(const char* key, int value) {
  return {.type = GRPC_ARG_INTEGER, .key = const_cast<char*>(key), .value = {.integer = value}};
}

// No pings to measure the link, no statistics and no filters: the peer is next door.
const grpc_channel_args* Arguments() {
  static std::array arguments = {
      IntegerArgument(GRPC_ARG_MINIMAL_STACK, 1),
      IntegerArgument(GRPC_ARG_ENABLE_CHANNELZ, 0),
      IntegerArgument(GRPC_ARG_HTTP2_BDP_PROBE, 0),
      IntegerArgument(GRPC_ARG_HTTP2_STREAM_LOOKAHEAD_BYTES, kFlowControlWindow),
      IntegerArgument(GRPC_ARG_MAX_RECEIVE_MESSAGE_LENGTH, kLongestMessage),
  };
  static const grpc_channel_args list = {arguments.size(), arguments.data()};
  return &list;
}

int GiveToGrpc(Fd socket) {
  fcntl(socket.get(), F_SETFL, O_NONBLOCK);
  return socket.Release();
}

void Perform(grpc_call* call, const grpc_op& operation, Done done) {
  Check(grpc_call_start_batch(call, &operation, 1, Tag(std::move(done)), nullptr) == GRPC_CALL_OK,
        "gRPC takes one read and one write at a time");
}

// A place for gRPC to put a call's headers, which say nothing that we need.
struct Headers {
  Headers() { grpc_metadata_array_init(&array); }
  ~Headers() { grpc_metadata_array_destroy(&array); }
  grpc_metadata_array array = {};
};

std::string TakeBytes(grpc_byte_buffer* buffer) {
  std::string bytes;
  const grpc_slice_buffer& slices = buffer->data.raw.slice_buffer;
  bytes.reserve(slices.length);
  for (const grpc_slice& slice : std::span(slices.slices, slices.count)) {
    bytes.append(reinterpret_cast<const char*>(GRPC_SLICE_START_PTR(slice)),
                 GRPC_SLICE_LENGTH(slice));
  }
  grpc_byte_buffer_destroy(buffer);
  return bytes;
}

}  // namespace

std::unique_ptr<GrpcCall> GrpcCall::Start(Fd socket, const char* method) {
  grpc_completion_queue* queue = CompletionQueue();
  std::unique_ptr<GrpcCall> call(new GrpcCall);
  grpc_channel_credentials* none = grpc_insecure_credentials_create();
  call->channel_ =
      grpc_channel_create_from_fd(method, GiveToGrpc(std::move(socket)), none, Arguments());
  grpc_channel_credentials_release(none);
  call->call_ =
      grpc_channel_create_call(call->channel_, nullptr, GRPC_PROPAGATE_DEFAULTS, queue,
                               grpc_slice_from_static_string(method), nullptr, Forever(), nullptr);
  call->ExchangeHeaders();
  return call;
}

void GrpcCall::Accept(Fd socket, const char* method,
                      absl::AnyInvocable<void(std::unique_ptr<GrpcCall>)> accepted) {
  grpc_completion_queue* queue = CompletionQueue();
  std::unique_ptr<GrpcCall> call(new GrpcCall);
  grpc_server* server = call->server_ = grpc_server_create(Arguments(), nullptr);
  void* registered = grpc_server_register_method(server, method, nullptr, GRPC_SRM_PAYLOAD_NONE, 0);
  grpc_server_register_completion_queue(server, queue, nullptr);
  grpc_server_start(server);
  grpc_server_credentials* none = grpc_insecure_server_credentials_create();
  grpc_server_add_channel_from_fd(server, GiveToGrpc(std::move(socket)), none);
  grpc_server_credentials_release(none);

  struct Request {
    Headers headers;
    gpr_timespec deadline = {};
  };
  auto request = std::make_shared<Request>();
  grpc_call** place = &call->call_;
  Done done = [call = std::move(call), request, accepted = std::move(accepted)](bool came) mutable {
    if (!came) return;
    call->ExchangeHeaders();
    accepted(std::move(call));
  };
  grpc_server_request_registered_call(server, registered, place, &request->deadline,
                                      &request->headers.array, nullptr, queue, queue,
                                      Tag(std::move(done)));
}

GrpcCall::~GrpcCall() {
  if (call_) grpc_call_unref(call_);
  if (channel_) grpc_channel_destroy(channel_);
  if (!server_) return;
  grpc_server_shutdown_and_notify(server_, CompletionQueue(),
                                  Tag([server = server_](bool) { grpc_server_destroy(server); }));
  grpc_server_cancel_all_calls(server_);
}

void GrpcCall::ExchangeHeaders() {
  Perform(call_, {.op = GRPC_OP_SEND_INITIAL_METADATA}, [](bool) {});
  if (server_) return;
  auto headers = std::make_shared<Headers>();
  Perform(
      call_,
      {.op = GRPC_OP_RECV_INITIAL_METADATA, .data = {.recv_initial_metadata = {&headers->array}}},
      [headers](bool) {});
}

void GrpcCall::Read(absl::AnyInvocable<void(std::optional<std::string>)> done) {
  auto buffer = std::make_unique<grpc_byte_buffer*>();
  const grpc_op receive = {.op = GRPC_OP_RECV_MESSAGE, .data = {.recv_message = {buffer.get()}}};
  Perform(call_, receive, [buffer = std::move(buffer), done = std::move(done)](bool) mutable {
    done(*buffer ? std::optional(TakeBytes(*buffer)) : std::nullopt);
  });
}

void GrpcCall::Write(const std::string& message, bool more_follows, Done done) {
  grpc_slice slice = grpc_slice_from_copied_buffer(message.data(), message.size());
  grpc_byte_buffer* buffer = grpc_raw_byte_buffer_create(&slice, 1);
  grpc_slice_unref(slice);
  const grpc_op send = {.op = GRPC_OP_SEND_MESSAGE,
                        .flags = more_follows ? GRPC_WRITE_BUFFER_HINT : 0,
                        .data = {.send_message = {buffer}}};
  Perform(call_, send, [buffer, done = std::move(done)](bool succeeded) mutable {
    grpc_byte_buffer_destroy(buffer);
    done(succeeded);
  });
}

void GrpcCall::WriteEnd(Done done) {
  const grpc_op status_ok = {.op = GRPC_OP_SEND_STATUS_FROM_SERVER,
                             .data = {.send_status_from_server = {.status = GRPC_STATUS_OK}}};
  Perform(call_, server_ ? status_ok : grpc_op{.op = GRPC_OP_SEND_CLOSE_FROM_CLIENT},
          std::move(done));
}

}  // namespace base::real
