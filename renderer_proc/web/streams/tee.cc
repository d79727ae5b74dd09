// https://streams.spec.whatwg.org/#readable-stream-default-tee
#include <array>

#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/streams/readable_stream.h"

namespace web {
namespace {

using script::Promise;
using script::Root;
using script::Value;

// Reads one stream as fast as the quicker of two branches asks.
class Splitter : public ReadRequest {
 public:
  explicit Splitter(StreamReader& reader) : reader_(&reader) { cancelled_.Renew(); }

  void SetBranch(size_t index, ReadableStream& branch) { branches_[index] = &branch; }

  void WatchForError() {
    Upon(reader_->closed(), nullptr, [self = Root(*this)](const Value& error) {
      for (ReadableStream* branch : self->branches_) branch->Error(error);
      self->Finish();
    });
  }

  void Pull() {
    read_again_ = reading_;
    if (std::exchange(reading_, true)) return;
    reader_->Read(*this);
  }

  // The source is cancelled only when both branches are.
  Promise Cancel(size_t index, const Value& reason) {
    reasons_[index] = reason;
    if (++cancelled_branches_ == branches_.size()) {
      const Value both = Value::From(std::pair(reasons_[0].get(), reasons_[1].get()));
      cancelled_.get().Resolve(reader_->stream()->Cancel(both));
    }
    return cancelled_.get();
  }

  // An error takes a microtask to reach the branches, so a chunk must not be quicker.
  void OnChunk(const Value& chunk) override {
    GlobalScope::Current().loop().QueueMicrotask("stream step", [self = Root(*this), chunk] {
      self->read_again_ = false;
      for (ReadableStream* branch : self->branches_) branch->Enqueue(chunk);
      self->reading_ = false;
      if (self->read_again_) self->Pull();
    });
  }

  void OnClose() override {
    reading_ = false;
    for (ReadableStream* branch : branches_) branch->RequestClose();
    Finish();
  }

  void OnError(const Value& /*error*/) override { reading_ = false; }

  void Trace(script::Tracer& tracer) const override {
    tracer.Visit(reader_, branches_, reasons_, cancelled_);
  }

 private:
  void Finish() {
    if (cancelled_branches_ < branches_.size()) cancelled_.get().Resolve();
  }

  StreamReader* reader_;
  std::array<ReadableStream*, 2> branches_ = {};
  std::array<script::Traced, 2> reasons_;
  size_t cancelled_branches_ = 0;
  PromiseSlot cancelled_;
  bool reading_ = false;
  bool read_again_ = false;
};

class BranchSource : public UnderlyingSource {
 public:
  BranchSource(Splitter& splitter, size_t index) : splitter_(&splitter), index_(index) {}

  Promise Pull(ReadableStream& /*stream*/) override {
    splitter_->Pull();
    return Promise::Resolved();
  }
  Promise Cancel(const Value& reason) override { return splitter_->Cancel(index_, reason); }
  void Trace(script::Tracer& tracer) const override { tracer.Visit(splitter_); }

 private:
  Splitter* splitter_;
  size_t index_;
};

ReadableStream* AddBranch(Splitter& splitter, size_t index) {
  ReadableStream& branch = ReadableStream::Create(script::New<BranchSource>(splitter, index));
  splitter.SetBranch(index, branch);
  return &branch;
}

}  // namespace

std::pair<ReadableStream*, ReadableStream*> ReadableStream::Tee() {
  auto& splitter = script::New<Splitter>(script::New<StreamReader>(*this));
  const std::pair branches = {AddBranch(splitter, 0), AddBranch(splitter, 1)};
  splitter.WatchForError();
  return branches;
}

}  // namespace web
