#include "network_proc/http_cache.h"

#include <algorithm>

#include "base/strings.h"
#include "network_proc/freshness.h"
#include "network_proc/reply.h"
#include "network_proc/request_trace.h"

namespace network {
namespace {

using net::CacheMode;

constexpr size_t kMaxEntrySize = size_t{16} << 20;
constexpr size_t kMaxCacheSize = size_t{128} << 20;

std::string KeyOf(const net::Request& request) { return request.url.WithoutFragment().href(); }

// Script that sets conditions of its own wants the server's answer to them.
bool BypassesCache(const net::Request& request) {
  constexpr std::array kConditions = {"If-Match", "If-Modified-Since",   "If-None-Match",
                                      "If-Range", "If-Unmodified-Since", "Range"};
  return request.method != "GET" || request.cache == CacheMode::kNoStore ||
         CacheDirective(request.headers, "no-store") ||
         std::ranges::any_of(kConditions, [&](auto name) { return request.headers.Has(name); });
}

bool IsWorthStoring(const Head& head) {
  return head.status == 200 && !CacheDirective(head.headers, "no-store") &&
         head.headers.Get("Vary") != "*";
}

// An entry's headers count too, roughly, so that many empty bodies also fill the cache.
size_t SizeOf(const std::string& key, const std::string& body) {
  constexpr size_t kOverhead = 2 << 10;
  return kOverhead + key.size() + body.size();
}

}  // namespace

class HttpCache::CacheJob : public RelayJob {
 public:
  CacheJob(HttpCache& cache, const net::Request& request, Receiver& receiver)
      : RelayJob(receiver), cache_(cache), request_(request), steps_(cache.timeline_) {
    steps_.Soon([this] {
      warming_ = cache_.earlier_visit_ && !cache_.visited_.contains(KeyOf(request_));
      if (!warming_) return LookUp();
      net::Request earlier = request_;
      earlier.from_earlier_visit = true;
      HandDown(*cache_.earlier_visit_, earlier);
    });
  }

 private:
  void LookUp() {
    if (std::exchange(warming_, false)) cache_.visited_.insert(KeyOf(request_));
    lower_.reset();
    incoming_.reset();
    if (request_.cache != CacheMode::kReload) stored_ = cache_.Find(request_);
    if (stored_ && MayUseUnchecked(*stored_)) return SendFromCache();
    if (request_.cache == CacheMode::kOnlyIfCached) return receiver_.OnEnd({"net::ERR_CACHE_MISS"});

    net::Request request = request_;
    if (stored_) {
      const net::HeaderList& headers = stored_->head.headers;
      if (auto tag = headers.Get("ETag")) request.headers.Set("If-None-Match", *tag);
      if (auto date = headers.Get("Last-Modified")) request.headers.Set("If-Modified-Since", *date);
    }
    HandDown(cache_.network_, request);
  }

  bool MayUseUnchecked(const Entry& entry) const {
    if (request_.cache == CacheMode::kForceCache) return true;
    if (request_.cache == CacheMode::kOnlyIfCached) return true;
    return request_.cache == CacheMode::kDefault && !CacheDirective(request_.headers, "no-cache") &&
           steps_.now() - entry.received < RemainingFreshness(entry.head.headers);
  }

  void SendFromCache() {
    const base::TimePoint now = steps_.now();
    RequestTrace(request_, now, Phase::kCache).Finish(now, "200 (cache)", stored_->body.size());
    SendStored({.fetch_start = now,
                .connect_start = now,
                .connect_end = now,
                .request_start = now,
                .response_start = now,
                .response_end = now});
  }

  void SendStored(net::LoadTiming timing) {
    timing.encoded_size = timing.decoded_size = stored_->body.size();
    Reply reply = {.head = stored_->head, .end = {.timing = std::move(timing)}};
    reply.Append(std::shared_ptr<const std::string>(stored_, &stored_->body));
    lower_ = SendReply(cache_.timeline_, request_, std::move(reply), receiver_);
  }

  void OnHead(Head head) override {
    confirmed_ = stored_ && head.status == 304;
    if (confirmed_) return Refresh(*stored_, head);
    if (IsWorthStoring(head)) {
      incoming_ = std::make_shared<Entry>(Entry{head, "", request_.headers, steps_.now()});
    } else {
      cache_.Remove(KeyOf(request_));
    }
    if (!warming_) return receiver_.OnHead(std::move(head));
    // An earlier visit leaves nothing useful of a response that can be neither reused nor checked.
    const bool useful = head.headers.Has("ETag") || head.headers.Has("Last-Modified") ||
                        RemainingFreshness(head.headers).count() > 0;
    if (!incoming_ || !useful) LookUp();
  }

  void Refresh(Entry& entry, const Head& not_modified) {
    entry.received = steps_.now();
    for (const auto& [name, value] : not_modified.headers) {
      if (base::ToLower(name).starts_with("content-")) continue;
      entry.head.headers.Set(name, *not_modified.headers.Get(name));
    }
  }

  void OnChunk(Chunk chunk) override {
    if (incoming_ && incoming_->body.size() + chunk.bytes.size() > kMaxEntrySize) incoming_.reset();
    if (incoming_) incoming_->body += chunk.bytes;
    if (!warming_) return receiver_.OnChunk(std::move(chunk));
    if (!incoming_) return LookUp();
    Grant(chunk.bytes.size());
  }

  void OnEnd(net::LoadEnd end) override {
    if (incoming_ && end.error.empty()) cache_.Store(KeyOf(request_), std::move(incoming_));
    if (warming_) return LookUp();
    if (confirmed_ && end.error.empty()) return SendStored(std::move(end.timing));
    receiver_.OnEnd(std::move(end));
  }

  HttpCache& cache_;
  net::Request request_;
  Steps steps_;
  std::shared_ptr<Entry> stored_;
  std::shared_ptr<Entry> incoming_;
  bool warming_ = false;
  bool confirmed_ = false;  // The server said that `stored_` is still right.
};

std::unique_ptr<Job> HttpCache::Start(const net::Request& request, Receiver& receiver) {
  if (!BypassesCache(request)) return std::make_unique<CacheJob>(*this, request, receiver);
  const bool is_safe =
      request.method == "GET" || request.method == "HEAD" || request.method == "OPTIONS";
  if (!is_safe) {
    Remove(KeyOf(request));
    if (earlier_visit_) visited_.insert(KeyOf(request));
  }
  return network_.Start(request, receiver);
}

std::shared_ptr<HttpCache::Entry> HttpCache::Find(const net::Request& request) const {
  const auto found = entries_.find(KeyOf(request));
  if (found == entries_.end()) return nullptr;
  const Entry& entry = *found->second;
  for (const std::string& name : entry.head.headers.GetItems("Vary")) {
    if (entry.request_headers.Get(name) != request.headers.Get(name)) return nullptr;
  }
  return found->second;
}

void HttpCache::Store(const std::string& key, std::shared_ptr<Entry> entry) {
  Remove(key);
  if (size_ + SizeOf(key, entry->body) > kMaxCacheSize) return;
  size_ += SizeOf(key, entry->body);
  entries_[key] = std::move(entry);
}

void HttpCache::Remove(const std::string& key) {
  if (const auto removed = entries_.extract(key)) size_ -= SizeOf(key, removed.mapped()->body);
}

}  // namespace network
