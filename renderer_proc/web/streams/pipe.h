#pragma once

#include "renderer_proc/web/streams/readable_stream.h"
#include "renderer_proc/web/streams/writable_stream.h"

// https://streams.spec.whatwg.org/#readable-stream-pipe-to
namespace web {

script::Promise PipeTo(ReadableStream& source, WritableStream& destination,
                       const script::Dictionary& options);

// `transform` is any object with a `readable` and a `writable`.
ReadableStream& PipeThrough(ReadableStream& source, const script::Value& transform,
                            const script::Dictionary& options);

}  // namespace web
