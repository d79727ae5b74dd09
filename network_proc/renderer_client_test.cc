#include "network_proc/renderer_client.h"

#include <gtest/gtest.h>

#include "net/wire.h"
#include "network_proc/reply.h"

namespace network {
namespace {

// Answers with the request's body.
class RendererClientTest : public testing::Test, Layer {
 protected:
  static proto::RendererToNetwork Upload(size_t size) {
    proto::RendererToNetwork message;
    net::ToWire({.method = "POST", .url = *net::Url::Parse("http://page.test/")},
                *message.mutable_start());
    message.mutable_start()->set_body_size(size);
    return message;
  }

  std::vector<proto::NetworkToRenderer> Send(const proto::RendererToNetwork& message) {
    client_.OnMessage(message);
    timeline_.RunUntil(timeline_.now());
    client_.Flush();
    return std::exchange(answers_, {});
  }

 private:
  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override {
    return SendReply(timeline_, request, Reply::WithText(200, "text/plain", *request.body),
                     receiver);
  }

  Timeline timeline_;
  std::vector<proto::NetworkToRenderer> answers_;
  RendererClient client_{*this, [this](auto, auto& message) { answers_.push_back(message); }};
};

TEST_F(RendererClientTest, ALoadStartsWithItsLastChunkAndASmallAnswerIsOneMessage) {
  proto::RendererToNetwork message = Upload(4);
  message.set_body_chunk("ab");
  EXPECT_TRUE(Send(message).empty());
  message.clear_start();
  const auto answers = Send(message);
  ASSERT_EQ(answers.size(), 1);
  EXPECT_EQ(answers[0].head().status(), 200);
  EXPECT_EQ(answers[0].body_chunk(), "abab");
  EXPECT_TRUE(answers[0].has_end());
}

TEST_F(RendererClientTest, TheWindowCannotBeWidened) {
  proto::RendererToNetwork message = Upload(4 * net::kWindowSize);
  message.set_body_chunk(std::string(4 * net::kWindowSize, 'x'));
  message.set_consumed(UINT64_MAX);
  EXPECT_EQ(Send(message).size(), net::kWindowSize / net::kChunkSize);
  message.clear_start();
  EXPECT_EQ(Send(message).size(), net::kWindowSize / net::kChunkSize);
}

TEST_F(RendererClientTest, WhatNoPageCouldAskIsRefused) {
  auto add_header = [](proto::StartLoad& start, const char* name, const char* value) {
    proto::Header& header = *start.add_headers();
    header.set_name(name);
    header.set_value(value);
  };
  const std::vector<std::function<void(proto::StartLoad&)>> faults = {
      [](auto& start) { start.set_url("no URL"); },
      [](auto& start) { start.set_client("no URL"); },
      [](auto& start) { start.set_method("GET /"); },
      [](auto& start) { start.set_mode(99); },
      [](auto& start) { start.set_body_size(UINT64_MAX); },
      [&](auto& start) { add_header(start, "Cookie", "a"); },
      [&](auto& start) { add_header(start, "A", "two\r\nlines"); }};
  for (const auto& spoil : faults) {
    proto::RendererToNetwork message = Upload(0);
    spoil(*message.mutable_start());
    const auto answers = Send(message);
    ASSERT_EQ(answers.size(), 1);
    EXPECT_NE(answers[0].end().error(), "");
  }
}

}  // namespace
}  // namespace network
