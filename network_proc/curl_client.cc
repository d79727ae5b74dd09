#include "network_proc/curl_client.h"

#include <curl/curl.h>
#include <dlfcn.h>

#include <algorithm>
#include <set>

#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "base/strings.h"
#include "net/message.h"
#include "net/wire.h"
#include "proto/transfer.pb.h"

// Calls a function of libcurl, which is not linked, with the types that its header declares.
#define CURL_CALL(function, ...)                                                                   \
  ([] {                                                                                            \
    static const auto kFound = reinterpret_cast<decltype(&function)>(dlsym(Library(), #function)); \
    return kFound;                                                                                 \
  }()(__VA_ARGS__))

namespace network {
namespace {

// Chromium's limit.
constexpr size_t kMaxHeadSize = size_t{256} << 10;
constexpr std::chrono::seconds kConnectTimeout(30);
// Virtual time stands still during a poll, so this is how far it may fall behind a real server's.
constexpr std::chrono::milliseconds kLongestPoll(2);

void* Library() {
  static void* const library = dlopen("libcurl.so.4", RTLD_LAZY | RTLD_LOCAL);
  return library;
}

// As in Chromium, these never go through the proxy that the environment names.
bool IsLoopback(const net::Url& url) {
  const std::string host = url.hostname();
  return host == "localhost" || host.ends_with(".localhost") || host == "127.0.0.1" ||
         host == "[::1]";
}

// Chromium's name for the error, which is what people know and search for.
std::string Describe(CURLcode code) {
  switch (code) {
    case CURLE_OK:
      return "";
    case CURLE_COULDNT_RESOLVE_HOST:
      return "net::ERR_NAME_NOT_RESOLVED";
    case CURLE_COULDNT_CONNECT:
      return "net::ERR_CONNECTION_REFUSED";
    case CURLE_OPERATION_TIMEDOUT:
      return "net::ERR_CONNECTION_TIMED_OUT";
    case CURLE_GOT_NOTHING:
      return "net::ERR_EMPTY_RESPONSE";
    case CURLE_PARTIAL_FILE:
      return "net::ERR_CONTENT_LENGTH_MISMATCH";
    case CURLE_SEND_ERROR:
    case CURLE_RECV_ERROR:
      return "net::ERR_CONNECTION_RESET";
    default:
      return base::StrCat("net::ERR_FAILED (", CURL_CALL(curl_easy_strerror, code), ")");
  }
}

}  // namespace

class CurlClient::Transfer {
 public:
  Transfer(CurlClient& client, TransferId id, const net::Url& url, proto::StartTransfer request)
      : client_(client), id_(id), request_(std::move(request)), easy_(CURL_CALL(curl_easy_init)) {
    Set(CURLOPT_PRIVATE, this);
    Set(CURLOPT_URL, url.WithoutFragment().href().c_str());
    Set(CURLOPT_NOSIGNAL, 1L);
    Set(CURLOPT_PIPEWAIT, url.scheme() == "https" ? 1L : 0L);  // It may speak HTTP/2.
    Set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    Set(CURLOPT_CONNECTTIMEOUT, static_cast<long>(kConnectTimeout.count()));
    Set(CURLOPT_ACCEPT_ENCODING, "");  // All that libcurl can decode.
    Set(CURLOPT_HEADERDATA, this);
    Set(
        CURLOPT_HEADERFUNCTION, +[](char* data, size_t, size_t size, Transfer* self) {
          return self->OnHeaderLine({data, size}) ? size : 0;
        });
    Set(CURLOPT_WRITEDATA, this);
    Set(
        CURLOPT_WRITEFUNCTION, +[](char* data, size_t, size_t size, Transfer* self) {
          return self->OnData({data, size}) ? size : CURL_WRITEFUNC_PAUSE;
        });
    if (IsLoopback(url)) Set(CURLOPT_PROXY, "");
    if (request_.use_cookies()) {
      Set(CURLOPT_SHARE, client.cookie_jar_);
      Set(CURLOPT_COOKIEFILE, "");  // Turns cookies on, with no file.
    }
    SetMethodAndBody();
    SetHeaders();
    CURL_CALL(curl_multi_add_handle, client_.multi_, easy_);
  }
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  ~Transfer() {
    CURL_CALL(curl_multi_remove_handle, client_.multi_, easy_);
    CURL_CALL(curl_easy_cleanup, easy_);
    CURL_CALL(curl_slist_free_all, headers_);
  }

  TransferId id() const { return id_; }
  bool paused() const { return paused_; }

  void Grant(size_t bytes) {
    credit_ += static_cast<int64_t>(bytes);
    if (std::exchange(paused_, false)) CURL_CALL(curl_easy_pause, easy_, CURLPAUSE_CONT);
  }

  std::string ErrorFor(CURLcode code) const {
    return code == CURLE_OK && !sent_head_ ? "net::ERR_INVALID_HTTP_RESPONSE" : Describe(code);
  }

 private:
  void Set(CURLoption option, auto value) { CURL_CALL(curl_easy_setopt, easy_, option, value); }

  curl_off_t Get(CURLINFO info) const {
    curl_off_t value = 0;
    CURL_CALL(curl_easy_getinfo, easy_, info, &value);
    return value;
  }

  void SetMethodAndBody() {
    const std::string& method = request_.method();
    Set(CURLOPT_CUSTOMREQUEST, method.c_str());
    if (method == "HEAD") Set(CURLOPT_NOBODY, 1L);
    if (!request_.has_body() && method != "POST" && method != "PUT") return;
    Set(CURLOPT_POSTFIELDSIZE_LARGE, static_cast<curl_off_t>(request_.body().size()));
    Set(CURLOPT_POSTFIELDS, request_.body().data());
  }

  // To libcurl "Name;" is an empty header, and "Name:" takes away one of its own.
  void SetHeaders() {
    net::HeaderList headers;
    for (const proto::Header& header : request_.headers()) {
      headers.Append(header.name(), header.value());
    }
    auto add = [this](const std::string& line) {
      headers_ = CURL_CALL(curl_slist_append, headers_, line.c_str());
    };
    std::set<std::string> sent;
    for (const auto& [name, first_value] : headers) {
      if (!sent.insert(base::ToLower(name)).second) continue;
      const std::string value = *headers.Get(name);
      add(value.empty() ? name + ';' : base::StrCat(name, ": ", value));
    }
    add("Expect:");
    if (!headers.Has("Content-Type")) add("Content-Type:");
    Set(CURLOPT_HTTPHEADER, headers_);
  }

  bool OnHeaderLine(std::string_view line) {
    head_size_ += line.size();
    line = base::Trim(line, net::kHttpWhitespace);
    if (sent_head_) return true;  // A trailer.
    if (line.starts_with("HTTP/")) {
      ReadStatusLine(line);
    } else if (const size_t colon = line.find(':'); colon != std::string_view::npos) {
      head_.headers.Append(base::Trim(line.substr(0, colon)), base::Trim(line.substr(colon + 1)));
    } else if (line.empty() && head_.status >= 200) {  // One under 200 precedes the real head.
      long new_connections = 0;
      CURL_CALL(curl_easy_getinfo, easy_, CURLINFO_NUM_CONNECTS, &new_connections);
      proto::TransferEvent::Head& head = *client_.AddEvent(id_).mutable_head();
      net::ToWire(head_, *head.mutable_response());
      head.set_is_http2(is_http2_);
      if (new_connections > 0) head.set_connect_microseconds(Get(CURLINFO_PRETRANSFER_TIME_T));
      sent_head_ = true;
    }
    return head_size_ <= kMaxHeadSize;
  }

  void ReadStatusLine(std::string_view line) {
    std::vector<std::string> parts = absl::StrSplit(base::ToAbsl(line), absl::MaxSplits(' ', 2));
    parts.resize(3);
    head_ = {};
    is_http2_ = !parts[0].starts_with("HTTP/1");
    if (!absl::SimpleAtoi(parts[1], &head_.status)) head_.status = 0;
    head_.status_text = parts[2];
  }

  bool OnData(std::string_view bytes) {
    paused_ = credit_ <= 0;
    if (paused_) return false;
    credit_ -= std::ssize(bytes);
    const curl_off_t before = std::exchange(downloaded_, Get(CURLINFO_SIZE_DOWNLOAD_T));
    proto::TransferEvent::Chunk& chunk = *client_.AddEvent(id_).mutable_chunk();
    chunk.set_bytes(bytes.data(), bytes.size());
    chunk.set_encoded_size(downloaded_ - before);
    return true;
  }

  CurlClient& client_;
  TransferId id_;
  const proto::StartTransfer request_;
  CURL* easy_;
  curl_slist* headers_ = nullptr;
  net::ResponseHead head_;
  bool is_http2_ = false;
  size_t head_size_ = 0;
  bool sent_head_ = false;
  int64_t credit_ = net::kWindowSize;
  curl_off_t downloaded_ = 0;
  bool paused_ = false;
};

CurlClient::CurlClient() : events_(std::make_unique<proto::TransferEvents>()) {}

CurlClient::~CurlClient() {
  transfers_.clear();
  if (!multi_) return;
  CURL_CALL(curl_multi_cleanup, multi_);
  CURL_CALL(curl_share_cleanup, cookie_jar_);
}

bool CurlClient::Initialize() {
  if (multi_) return true;
  if (!Library() || CURL_CALL(curl_global_init, CURL_GLOBAL_DEFAULT) != CURLE_OK) return false;
  cookie_jar_ = CURL_CALL(curl_share_init);
  CURL_CALL(curl_share_setopt, cookie_jar_, CURLSHOPT_SHARE, CURL_LOCK_DATA_COOKIE);
  multi_ = CURL_CALL(curl_multi_init);
  // Chromium's limit. By default libcurl closes idle connections whenever few transfers are left.
  constexpr long kMaxConnections = 256;
  CURL_CALL(curl_multi_setopt, multi_, CURLMOPT_MAXCONNECTS, kMaxConnections);
  return true;
}

proto::TransferEvents CurlClient::Perform(proto::TransferCommand command) {
  const auto transfer = transfers_.find(command.transfer());
  if (command.has_start()) {
    Start(command.transfer(), std::move(*command.mutable_start()));
  } else if (command.has_poll()) {
    if (HasWork()) Poll(events_->events().empty() ? kLongestPoll : std::chrono::milliseconds(0));
  } else if (transfer != transfers_.end() && command.has_grant()) {
    transfer->second->Grant(command.grant());
  } else if (transfer != transfers_.end()) {
    transfers_.erase(transfer);
  }
  if (!command.has_poll()) return {};
  events_->set_has_work(HasWork());
  return std::exchange(*events_, {});
}

proto::TransferEvent& CurlClient::AddEvent(TransferId id) {
  proto::TransferEvent& event = *events_->add_events();
  event.set_transfer(id);
  return event;
}

void CurlClient::Start(TransferId id, proto::StartTransfer request) {
  // libcurl would read a file: URL too.
  const std::optional<net::Url> url = net::Url::Parse(request.url());
  if (!url || !url->IsHttp()) return AddEvent(id).set_end("net::ERR_UNKNOWN_URL_SCHEME");
  if (!Initialize()) return AddEvent(id).set_end("libcurl.so.4 could not be loaded");
  transfers_[id] = std::make_unique<Transfer>(*this, id, *url, std::move(request));
}

bool CurlClient::HasWork() const {
  return std::ranges::any_of(transfers_, [](const auto& entry) { return !entry.second->paused(); });
}

void CurlClient::Poll(std::chrono::milliseconds timeout) {
  int count = 0;
  CURL_CALL(curl_multi_poll, multi_, nullptr, 0, static_cast<int>(timeout.count()), nullptr);
  CURL_CALL(curl_multi_perform, multi_, &count);
  while (const CURLMsg* done = CURL_CALL(curl_multi_info_read, multi_, &count)) {
    Transfer* transfer = nullptr;
    CURL_CALL(curl_easy_getinfo, done->easy_handle, CURLINFO_PRIVATE, &transfer);
    AddEvent(transfer->id()).set_end(transfer->ErrorFor(done->data.result));
    transfers_.erase(transfer->id());
  }
}

void CurlClient::Interrupt() {
  if (multi_) CURL_CALL(curl_multi_wakeup, multi_);
}

}  // namespace network
