#include "renderer_proc/web/file/blob.h"

#include <algorithm>
#include <cmath>

#include "absl/strings/str_replace.h"
#include "base/strings.h"
#include "renderer_proc/threads/http_thread.h"
#include "renderer_proc/web/core/global_scope.h"
#include "renderer_proc/web/crypto/crypto.h"
#include "renderer_proc/web/encoding/byte_string.h"
#include "renderer_proc/web/encoding/decode.h"
#include "renderer_proc/web/url/url_object.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Promise;
using script::Value;

struct BlobOptions {
  std::string endings;
  std::optional<double> last_modified;
  std::string type;

  void ReadFrom(const script::Dictionary& options) {
    options.Read("endings", endings);
    options.Read("lastModified", last_modified);
    options.Read("type", type);
  }
};

SharedBytes Join(const std::vector<Value>& parts, const BlobOptions& options) {
  std::string bytes;
  for (const Value& part : parts) {
    if (const Blob* blob = script::Cast<Blob>(part)) {
      bytes += *blob->bytes();
    } else if (IsBufferSource(part)) {
      bytes += part.As<script::BufferSource>().bytes;
    } else if (options.endings == "native") {
      bytes += absl::StrReplaceAll(part.As<std::string>(), {{"\r\n", "\n"}, {"\r", "\n"}});
    } else {
      bytes += part.As<std::string>();
    }
  }
  return Share(std::move(bytes));
}

// A negative position counts from the end.
size_t ClampPosition(double position, size_t size) {
  position = std::isnan(position) ? 0 : std::nearbyint(position);
  const auto end = static_cast<double>(size);
  return static_cast<size_t>(std::clamp(position < 0 ? end + position : position, 0.0, end));
}

Blob& Slice(Blob& self, std::optional<double> start, std::optional<double> end,
            const std::optional<std::string>& type) {
  const std::string& bytes = *self.bytes();
  const size_t from = ClampPosition(start.value_or(0), bytes.size());
  const size_t to = std::max(from, ClampPosition(end.value_or(HUGE_VAL), bytes.size()));
  return script::New<Blob>(Share(bytes.substr(from, to - from)), type.value_or(""));
}

Promise Read(const Blob& blob, Value (*convert)(std::string_view)) {
  Promise promise = Promise::New();
  AfterReadingBlob([promise, bytes = blob.bytes(), convert] { promise.Resolve(convert(*bytes)); });
  return promise;
}

std::string CreateObjectUrl(Blob& blob) {
  GlobalScope& scope = GlobalScope::Current();
  const std::string origin = net::Url::Parse(scope.url()).value_or(net::Url()).origin();
  std::string url = base::StrCat("blob:", origin, "/", RandomUuid(scope));
  scope.services().http_thread.AddBlobUrl(url, {blob.type(), blob.bytes()});
  return url;
}

}  // namespace

Blob::Blob(SharedBytes bytes, std::string_view type)
    : bytes_(std::move(bytes)),
      type_(std::ranges::all_of(type, absl::ascii_isprint) ? base::ToLower(type) : "") {
  if (bytes_.use_count() == 1) SetOwnedBytes(bytes_->size());
}

File::File(SharedBytes bytes, std::string_view type, std::string name,
           std::optional<double> last_modified)
    : Blob(std::move(bytes), type),
      name_(std::move(name)),
      last_modified_(std::trunc(last_modified.value_or(
          base::ToMilliseconds(GlobalScope::Current().clock().SinceUnixEpoch())))) {}

const script::Interface<Blob> Blob::kInterface("Blob", nullptr, [](script::Members& members) {
  members.Constructor(
      [](const std::optional<std::vector<Value>>& parts, const BlobOptions& options) -> Blob& {
        return script::New<Blob>(Join(parts.value_or(std::vector<Value>()), options), options.type);
      });
  members.Attribute("size", [](Blob& self) { return static_cast<double>(self.bytes()->size()); });
  members.Attribute("type", &Blob::type);
  members.Method("arrayBuffer", [](Blob& self) { return Read(self, script::NewArrayBuffer); });
  members.Method("bytes", [](Blob& self) { return Read(self, script::NewUint8Array); });
  members.Method("slice", Slice);
  members.Method("stream", [](Blob& self) {
    return &script::New<ByteSource>(self.bytes(), true).MakeStream();
  });
  members.Method("text", [](Blob& self) {
    return Read(self, [](std::string_view bytes) { return Value::From(DecodeUtf8(bytes)); });
  });
  members.Serializable([](Blob& self) -> script::Reviver {
    return [bytes = self.bytes(), type = self.type()]() -> Blob& {
      return script::New<Blob>(bytes, type);
    };
  });
});

const script::Interface<File> File::kInterface(
    "File", &Blob::kInterface, [](script::Members& members) {
      members.Constructor([](const std::vector<Value>& parts, const std::string& name,
                             const BlobOptions& options) -> File& {
        return script::New<File>(Join(parts, options), options.type, name, options.last_modified);
      });
      members.Attribute("name", &File::name);
      members.Attribute("lastModified", &File::last_modified);
      members.Serializable([](File& self) -> script::Reviver {
        return [bytes = self.bytes(), type = self.type(), name = self.name(),
                time = self.last_modified()]() -> File& {
          return script::New<File>(bytes, type, name, time);
        };
      });
    });

void InstallBlobUrls() {
  script::Extend(UrlObject::kInterface, [](script::Members& members) {
    members.Static("createObjectURL", CreateObjectUrl);
    members.Static("revokeObjectURL", [](const std::string& url) {
      GlobalScope::Current().services().http_thread.RemoveBlobUrl(url);
    });
  });
}

}  // namespace web
