// https://encoding.spec.whatwg.org/#interface-textdecoderstream
#include <unicode/utf16.h>

#include "renderer_proc/web/encoding/text_codecs.h"
#include "renderer_proc/web/streams/transform_stream.h"
#include "script/bindings.h"

namespace web {
namespace {

using script::Value;

template <typename Stream, typename... Parameters>
void DeclareTransform(script::Members& members) {
  members.Constructor([](const Parameters&... arguments) -> Stream& {
    auto& stream = script::New<Stream>(arguments...);
    stream.SetUp();
    return stream;
  });
  members.Attribute("readable", [](Stream& self) { return &self.readable(); });
  members.Attribute("writable", [](Stream& self) { return &self.writable(); });
}

class TextDecoderStream : public Transform, public TextDecoderCommon {
 public:
  static const script::Interface<TextDecoderStream> kInterface;
  using TextDecoderCommon::TextDecoderCommon;

 private:
  Value TransformChunk(const Value& chunk) override {
    return Emit(Decode(chunk.As<script::BufferSource>().bytes, false));
  }
  Value Flush() override { return Emit(Decode({}, true)); }

  Value Emit(const std::u16string& text) {
    if (!text.empty()) Enqueue(Value::From(text));
    return {};
  }
};

const script::Interface<TextDecoderStream> TextDecoderStream::kInterface(
    "TextDecoderStream", nullptr, [](script::Members& members) {
      using Self = TextDecoderStream;
      DeclareTransform<Self, std::optional<std::string>, script::Dictionary>(members);
      members.Attribute("encoding", [](Self& self) { return self.encoding(); });
      members.Attribute("fatal", [](Self& self) { return self.fatal(); });
      members.Attribute("ignoreBOM", [](Self& self) { return self.ignore_bom(); });
    });

class TextEncoderStream : public Transform {
 public:
  static const script::Interface<TextEncoderStream> kInterface;

 private:
  // The second half of a surrogate pair may come with the next chunk.
  Value TransformChunk(const Value& chunk) override {
    std::u16string text = chunk.As<std::u16string>();
    text.insert(0, std::exchange(held_back_, {}));
    if (!text.empty() && U16_IS_LEAD(text.back())) {
      held_back_ = text.back();
      text.pop_back();
    }
    return Emit(text);
  }
  Value Flush() override { return Emit(held_back_); }

  Value Emit(const std::u16string& text) {
    if (!text.empty()) Enqueue(script::NewUint8Array(Value::From(text).As<std::string>()));
    return {};
  }

  std::u16string held_back_;
};

const script::Interface<TextEncoderStream> TextEncoderStream::kInterface(
    "TextEncoderStream", nullptr, [](script::Members& members) {
      DeclareTransform<TextEncoderStream>(members);
      members.Attribute("encoding", [](TextEncoderStream&) { return "utf-8"; });
    });

}  // namespace

void ExposeTextStreams() {
  script::Expose(TextDecoderStream::kInterface, TextEncoderStream::kInterface);
}

}  // namespace web
