#pragma once

#include <memory>
#include <string>
#include <vector>

#include "renderer_proc/dom/element.h"

namespace image {
class Image;
}

namespace net {
class Url;
}

namespace html {

// <img>. Tree observers get DidChangeContent when its picture or its status changes.
class ImageElement : public dom::HtmlElement {
 public:
  static const script::Interface<ImageElement> kInterface;
  using HtmlElement::HtmlElement;

  enum class Status { kNoSource, kLoading, kAvailable, kBroken };
  Status status() const { return status_; }
  // Null unless one is available. An old picture stays while a new one loads.
  const std::shared_ptr<const image::Image>& image() const { return image_; }
  // currentSrc.
  const std::string& current_url() const { return current_url_; }

  void Trace(script::Tracer& tracer) const override;

 protected:
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void DidAdopt() override;

 private:
  void UpdateImageData();
  void Fetch(const net::Url& url, uint32_t generation);
  void Show(Status status, std::string url, std::shared_ptr<const image::Image> image);
  void FinishLoad(uint32_t generation);
  void SettleDecodesSoon();
  script::Promise Decode();

  Status status_ = Status::kNoSource;
  std::shared_ptr<const image::Image> image_;
  std::string current_url_;
  // Counts changes of source, so that a load can tell that it is no longer wanted.
  uint32_t generation_ = 0;
  std::vector<script::Traced> decode_promises_;
};

}  // namespace html
