#include "renderer_proc/html/image_element.h"

#include "base/strings.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/html/resource_cache.h"
#include "renderer_proc/image/image.h"
#include "script/bindings.h"

namespace html {
namespace {

// HTML's "list of available images": a picture that some element still shows needs no new load.
class AvailableImages : public script::Object {
 public:
  explicit AvailableImages(web::GlobalScope& /*scope*/) {}

  std::shared_ptr<const image::Image> Find(const std::string& url) const {
    const auto found = images_.find(url);
    return found == images_.end() ? nullptr : found->second.lock();
  }

  std::shared_ptr<const image::Image> Add(const std::string& url, const web::Resource& resource) {
    std::shared_ptr<const image::Image> picture = Find(url);
    if (!picture && resource.ok()) picture = image::Image::FromBytes(resource.body);
    if (picture) images_[url] = picture;
    return picture;
  }

 private:
  std::map<std::string, std::weak_ptr<const image::Image>> images_;
};

// Simplified: `src`, or else the first of `srcset`. <picture> chooses nothing.
std::optional<std::string> SourceOf(const dom::Element& element) {
  if (const std::string* src = element.FindAttribute("src"_atom)) return *src;
  const auto words = base::SplitOnWhitespace(element.GetAttribute("srcset"_atom));
  if (words.empty()) return std::nullopt;
  return std::string(base::Trim(words[0], ","));
}

// Simplified: the attribute or the natural size, where Chromium gives the rendered one.
void DeclareSize(script::Members& members, const char* property, const char* natural_property,
                 int (image::Image::*get)() const) {
  const dom::Atom name(property);
  const auto natural = [get](ImageElement& self) {
    return self.image() ? (*self.image().*get)() : 0;
  };
  members.Attribute(natural_property, natural);
  members.Attribute(
      property,
      [=](ImageElement& self) {
        return ParseInteger(self.GetAttribute(name)).value_or(natural(self));
      },
      [name](ImageElement& self, uint32_t size) { self.SetAttribute(name, std::to_string(size)); });
}

dom::Element& NewImage(std::optional<uint32_t> width, std::optional<uint32_t> height) {
  dom::Element& image = dom::Window::Current().document().CreateElement("img"_atom);
  if (width) image.SetAttribute("width"_atom, std::to_string(*width));
  if (height) image.SetAttribute("height"_atom, std::to_string(*height));
  return image;
}

}  // namespace

const script::Interface<ImageElement> ImageElement::kInterface(
    "HTMLImageElement", &HtmlElement::kInterface, [](script::Members& members) {
      // Simplified: `Image` is another name for this interface.
      members.Constructor(NewImage);
      Reflect(members,
              "src:url alt srcset sizes name crossOrigin:nullable useMap isMap:bool referrerPolicy "
              "decoding:enum(sync|async|auto;auto) fetchPriority:enum(high|low|auto;auto) align "
              "border");
      DeclareSize(members, "width", "naturalWidth", &image::Image::width);
      DeclareSize(members, "height", "naturalHeight", &image::Image::height);
      members.Attribute("complete",
                        [](ImageElement& self) { return self.status_ != Status::kLoading; });
      members.Attribute("currentSrc", &ImageElement::current_url);
      members.Method("decode", &ImageElement::Decode);
    });

void ImageElement::AttributeChanged(dom::Atom name, const std::string* old_value,
                                    const std::string* value) {
  HtmlElement::AttributeChanged(name, old_value, value);
  if (name == "src"_atom || name == "srcset"_atom) UpdateImageData();
}

void ImageElement::DidAdopt() { UpdateImageData(); }

void ImageElement::UpdateImageData() {
  const uint32_t generation = ++generation_;
  const std::optional<std::string> source = SourceOf(*this);
  if (!source || !document().is_active()) return Show(Status::kNoSource, "", nullptr);

  DocumentLoader::Of(window()).DelayLoadEvent();
  const std::optional<net::Url> url =
      source->empty() ? std::nullopt : document().ResolveUrl(*source);
  const std::string href = url ? url->href() : "";
  const script::Root self(this);
  if (auto known = window().Get<AvailableImages>().Find(href); known || !url) {
    Show(known ? Status::kAvailable : Status::kBroken, href, known);
    return window().loop().QueueTask(loop::TaskSource::kDomManipulation, "image load",
                                     [self, generation] { self->FinishLoad(generation); });
  }
  status_ = Status::kLoading;
  // Script may be about to change the source again, so the fetch waits for it to end.
  window().loop().QueueMicrotask("fetch an image",
                                 [self, url = *url, generation] { self->Fetch(url, generation); });
}

void ImageElement::Fetch(const net::Url& url, uint32_t generation) {
  if (generation != generation_) {
    DocumentLoader::Of(window()).StopDelayingLoadEvent();
    return DocumentLoader::Of(window()).AdvanceSoon();
  }
  window().Get<ResourceCache>().Fetch(
      {.url = url, .destination = net::Destination::kImage, .initiator_type = "img"},
      [self = script::Root(this), href = url.href(), generation](const web::Resource& resource) {
        if (generation == self->generation_) {
          auto picture = self->window().Get<AvailableImages>().Add(href, resource);
          self->Show(picture ? Status::kAvailable : Status::kBroken, href, picture);
        }
        self->FinishLoad(generation);
      });
}

void ImageElement::Show(Status status, std::string url, std::shared_ptr<const image::Image> image) {
  status_ = status;
  current_url_ = std::move(url);
  image_ = std::move(image);
  NotifyContentChanged();
}

void ImageElement::FinishLoad(uint32_t generation) {
  if (generation == generation_) Fire(status_ == Status::kAvailable ? "load" : "error");
  SettleDecodesSoon();
  auto& loader = DocumentLoader::Of(window());
  loader.StopDelayingLoadEvent();
  loader.Advance();
}

script::Promise ImageElement::Decode() {
  const script::Promise promise = script::Promise::New();
  decode_promises_.emplace_back(promise);
  SettleDecodesSoon();
  return promise;
}

void ImageElement::SettleDecodesSoon() {
  if (decode_promises_.empty() || status_ == Status::kLoading) return;
  window().loop().QueueTask(
      loop::TaskSource::kDomManipulation, "image decode", [self = script::Root(this)] {
        if (self->status_ == Status::kLoading) return;
        const bool decoded = self->image_ && !self->image_->Pixels().empty();
        const std::vector<script::Value> promises(self->decode_promises_.begin(),
                                                  self->decode_promises_.end());
        self->decode_promises_.clear();
        for (const script::Value& each : promises) {
          const script::Promise promise(each);
          decoded ? promise.Resolve()
                  : promise.Reject(script::NewDomException("EncodingError",
                                                           "The source image cannot be decoded."));
        }
      });
}

void ImageElement::Trace(script::Tracer& tracer) const {
  HtmlElement::Trace(tracer);
  tracer.Visit(decode_promises_);
}

}  // namespace html
