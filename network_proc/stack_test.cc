// The whole stack on a timeline of its own, above a server that the tests play.
#include "network_proc/stack.h"

#include <gmock/gmock.h>

#include <list>

#include "base/settings.h"
#include "net/routes_file.h"

namespace network {
namespace {

using namespace std::chrono_literals;  // NOLINT(google-build-using-namespace)
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// Answers "/SIZE" with that many bytes.
class SizedServer : public Layer {
 public:
  explicit SizedServer(Timeline& timeline) : timeline_(timeline) {}

  std::unique_ptr<Job> Start(const net::Request& request, Receiver& receiver) override {
    requests.push_back(request);
    const size_t size = std::stoul(request.url.pathname().substr(1));
    Reply reply = Reply::WithText(200, "text/plain", std::string(size, 'x'));
    if (request.headers.Has("If-None-Match")) reply = Reply::WithStatus(304);
    for (const auto& [name, value] : headers) reply.head.headers.Append(name, value);
    return SendReply(timeline_, request, std::move(reply), receiver);
  }

  net::HeaderList headers;
  std::vector<net::Request> requests;

 private:
  Timeline& timeline_;
};

struct Result : Receiver {
  void OnHead(Head received) override { head = std::move(received); }
  void OnChunk(Chunk chunk) override {
    body += chunk.bytes;
    if (reads) job->Grant(chunk.bytes.size());
  }
  void OnEnd(net::LoadEnd received) override { end = std::move(received); }
  double milliseconds() const {
    return base::ToMilliseconds(end.value().timing.response_end - start);
  }

  base::TimePoint start;
  std::unique_ptr<Job> job;
  bool reads = true;
  Head head;
  std::string body;
  std::optional<net::LoadEnd> end;
};

class StackTest : public testing::Test {
 protected:
  void Configure(const std::map<std::string, std::string>& values, std::string_view routes = "",
                 uint64_t seed = 0) {
    proto::Settings settings = base::DefaultSettings();
    for (const auto& [name, value] : values) {
      ASSERT_TRUE(base::ApplySetting(settings, "network." + name, value).ok());
    }
    proto::ServeLocalPages pages;
    *pages.mutable_routes() = net::ParseRoutes(routes, "routes.toml").value();
    results_.clear();
    stack_.emplace(timeline_, server_, settings, seed, pages);
  }

  Result& Start(const std::string& url, net::Request request = {}) {
    request.client = net::Url::Parse("http://page.test/index.html");
    request.url = request.client->Resolve(url).value();
    Result& result = results_.emplace_back();
    result.start = timeline_.now();
    result.job = stack_->Start(request, result);
    return result;
  }

  void Run() {
    while (timeline_.next() != base::kNever) timeline_.RunUntil(timeline_.next());
  }

  Result& Load(const std::string& url, net::Request request = {}) {
    Result& result = Start(url, std::move(request));
    Run();
    return result;
  }

  std::vector<double> Times() {
    Run();
    std::vector<double> times;
    for (const Result& result : results_) times.push_back(result.milliseconds());
    return times;
  }

  Timeline timeline_;
  SizedServer server_{timeline_};
  std::optional<Stack> stack_;
  std::list<Result> results_;
};

TEST_F(StackTest, OnlyANewConnectionCostsAHandshake) {
  Configure({{"rtt", "100ms"}});
  const net::LoadTiming first = Load("/1").end->timing;
  Load("/2");
  Load("https://page.test/3", {.mode = net::RequestMode::kNoCors});
  EXPECT_THAT(Times(), ElementsAre(200, 100, 300));
  EXPECT_EQ(first.connect_end - first.connect_start, 100ms);
  EXPECT_EQ(first.response_start - first.request_start, 100ms);
}

TEST_F(StackTest, TheSeventhRequestWaitsForAConnection) {
  Configure({{"rtt", "100ms"}});
  for (int i = 0; i < 7; ++i) Start("/" + std::to_string(i));
  EXPECT_THAT(Times(), ElementsAre(200, 200, 200, 200, 200, 200, 300));
}

TEST_F(StackTest, Http2CarriesAllRequestsAtOnce) {
  Configure({{"rtt", "100ms"}, {"protocol", "http2"}});
  for (int i = 0; i < 20; ++i) Start("/" + std::to_string(i));
  EXPECT_THAT(Times(), Each(200));
}

TEST_F(StackTest, TheMostUrgentRequestGetsTheNextConnection) {
  Configure({{"rtt", "100ms"}, {"connections_per_host", "1"}});
  Start("/1", {.priority = net::Priority::kLow});
  Start("/2");
  Start("/3", {.priority = net::Priority::kHighest});
  Start("/4");
  EXPECT_THAT(Times(), ElementsAre(500, 300, 200, 400));
}

TEST_F(StackTest, CancellingARequestClosesItsConnection) {
  Configure({{"rtt", "100ms"}, {"connections_per_host", "1"}});
  Result& cancelled = Start("/1");
  Result& next = Start("/2");
  timeline_.RunUntil(timeline_.now() + 150ms);
  cancelled.job.reset();
  Run();
  EXPECT_EQ(next.milliseconds(), 350);
  EXPECT_EQ(server_.requests.size(), 1);
}

TEST_F(StackTest, TransfersShareTheBandwidth) {
  Configure({{"download", "146000B"}});
  Start("/73000");
  Start("/219000");
  EXPECT_THAT(Times(), ElementsAre(990, 2000));
}

TEST_F(StackTest, OnHttp2TheUrgentStreamTakesTheBandwidth) {
  Configure({{"download", "146000B"}, {"protocol", "http2"}});
  Start("/146000", {.priority = net::Priority::kLow});
  Start("/146000?urgent");
  EXPECT_THAT(Times(), ElementsAre(2000, 1000));
}

TEST_F(StackTest, APresetLimitsBothDirections) {
  Configure({{"preset", "3g"}});
  Start("/50000", {.method = "POST", .body = std::make_shared<std::string>(25000, 'x')});
  EXPECT_THAT(Times(), ElementsAre(400 + 500 + 400 + 1000));
}

TEST_F(StackTest, JitterComesFromTheSeed) {
  auto time_with = [this](uint64_t seed) {
    Configure({{"rtt", "100ms"}, {"jitter", "10ms"}}, "", seed);
    return Load("/1").milliseconds();
  };
  EXPECT_EQ(time_with(1), time_with(1));
  EXPECT_NE(time_with(1), time_with(2));
  EXPECT_NEAR(time_with(3), 210, 10);
}

TEST_F(StackTest, AnUnreadBodyStopsAtTheWindow) {
  Configure({});
  Result& result = Start("/2000000");
  result.reads = false;
  Run();
  EXPECT_EQ(result.body.size(), net::kWindowSize);
  result.reads = true;
  result.job->Grant(net::kWindowSize);
  Run();
  EXPECT_EQ(result.body.size(), 2000000);
}

TEST_F(StackTest, AResponseIsReusedWhileFreshAndThenRevalidated) {
  Configure({{"rtt", "100ms"}, {"download", "1000B"}});
  server_.headers = {{"Cache-Control", "max-age=60"}, {"Age", "50"}, {"ETag", "\"1\""}};
  Load("/1000");
  EXPECT_EQ(Load("/1000#part").end->timing.transfer_size, 0);
  timeline_.RunUntil(timeline_.now() + 10s);
  const Result& revalidated = Load("/1000");
  Load("/1000");
  EXPECT_THAT(Times(), ElementsAre(1200, 0, 100, 0));
  EXPECT_EQ(revalidated.head.status, 200);
  EXPECT_EQ(revalidated.body.size(), 1000);
}

TEST_F(StackTest, DatesGiveFreshnessToo) {
  Configure({{"rtt", "100ms"}});
  const net::Header date = {"Date", "Mon, 04 Jan 2027 10:00:00 GMT"};
  int size = 0;
  auto second_load_takes = [&](const net::Header& header) {
    server_.headers = {date, header};
    const std::string url = "/" + std::to_string(++size);
    Load(url);
    return Load(url).milliseconds();
  };
  EXPECT_EQ(second_load_takes({"Expires", "Mon, 04 Jan 2027 10:00:05 GMT"}), 0);
  EXPECT_EQ(second_load_takes({"Expires", "0"}), 100);
  EXPECT_EQ(second_load_takes({"Last-Modified", "Mon, 04 Jan 2027 09:00:00 GMT"}), 0);
  EXPECT_EQ(second_load_takes({"Cache-Control", "no-store, max-age=9"}), 100);
}

TEST_F(StackTest, RequestsCanGoPastTheCache) {
  Configure({{"rtt", "100ms"}});
  server_.headers = {{"Cache-Control", "max-age=60"}, {"Vary", "X-Mode"}};
  EXPECT_EQ(Load("/1", {.cache = net::CacheMode::kOnlyIfCached}).end->error, "net::ERR_CACHE_MISS");
  Load("/1");
  Load("/1", {.cache = net::CacheMode::kReload});
  Load("/1", {.cache = net::CacheMode::kNoStore});
  Load("/1");
  Load("/1", {.method = "POST"});
  Load("/1");
  Load("/1", {.headers = {{"X-Mode", "other"}}});
  EXPECT_THAT(Times(), ElementsAre(0, 200, 100, 100, 0, 100, 100, 100));
}

TEST_F(StackTest, AWarmCacheHasWhatAnEarlierVisitCouldHaveKept) {
  Configure({{"rtt", "100ms"}, {"cache", "warm"}, {"download", "1000B"}});
  server_.headers = {{"Cache-Control", "max-age=60"}};
  EXPECT_EQ(Load("/2000000").body.size(), 2000000);
  server_.headers = {{"Cache-Control", "no-cache"}, {"ETag", "\"1\""}};
  Load("/1000");
  server_.headers = {{"Cache-Control", "no-store"}};
  Load("/500");
  EXPECT_THAT(Times(), ElementsAre(0, 200, 600));
}

TEST_F(StackTest, TheFirstRouteThatMatchesAnswers) {
  Configure({}, R"(
    [[route]]
    path = "/flaky"
    times = 2
    status = 503
    [[route]]
    path = "/search/*"
    method = "get"
    query = { q = "a *" }
    delay = "300ms"
    json = { z = [1, "é\""], a = true }
    [[route]]
    path = "/5"
    delay = "20ms"
    [[route]]
    path = "/*"
    fail = "refused")");
  EXPECT_EQ(Load("/flaky").head.status, 503);
  EXPECT_EQ(Load("/flaky").head.status, 503);
  EXPECT_EQ(Load("/flaky").end->error, "net::ERR_CONNECTION_REFUSED");
  EXPECT_EQ(Load("/search/x/y?n=1&q=a+b").body, R"({"z":[1,"é\""],"a":true})");
  EXPECT_NE(Load("/search/x?q=b").end->error, "");
  EXPECT_EQ(Load("/5").body, "xxxxx");
  EXPECT_THAT(Times(), ElementsAre(0, 0, 0, 300, 0, 20));
}

TEST_F(StackTest, APreflightCostsARoundTripUntilItIsRemembered) {
  Configure({{"rtt", "100ms"}}, "[[route]]\nurl = 'http://api.test/*'\nbody = 'ok'");
  EXPECT_EQ(Load("http://api.test/a", {.method = "PUT"}).body, "ok");
  Load("http://api.test/a", {.method = "PUT"});
  timeline_.RunUntil(timeline_.now() + 5s);
  Load("http://api.test/a", {.method = "PUT"});
  EXPECT_THAT(Times(), ElementsAre(300, 100, 200));
}

TEST_F(StackTest, ARouteThatOnlyDelaysDoesNotOpenItsServer) {
  Configure({}, "[[route]]\npath = '/*'\ndelay = '1ms'");
  EXPECT_THAT(Load("http://other.test/1").end->error, HasSubstr("no Access-Control-Allow-Origin"));
}

TEST_F(StackTest, ThePortOfAnotherProtocolIsNeverContacted) {
  Configure({});
  EXPECT_EQ(Load("http://other.test:25/1").end->error, "net::ERR_UNSAFE_PORT");
  EXPECT_TRUE(server_.requests.empty());
}

}  // namespace
}  // namespace network
