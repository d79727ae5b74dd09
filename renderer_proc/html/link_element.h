#pragma once

#include <memory>
#include <string>

#include "net/message.h"
#include "renderer_proc/dom/element.h"

namespace html {

class SheetLoad;

// What a link with these attributes (null when absent) fetches. kEmpty means nothing.
net::Destination LinkDestination(const std::string* rel, const std::string* as);

// <link>, for style sheets and preloads.
class LinkElement : public dom::HtmlElement {
 public:
  static const script::Interface<LinkElement> kInterface;
  explicit LinkElement(const dom::ElementInit& init);

  void DidStartParsing() override { is_being_parsed_ = true; }
  void DidFinishParsing() override { is_being_parsed_ = false; }

 protected:
  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override;
  void RunPostConnectionSteps() override { Update(); }
  void DidDisconnect() override { Update(); }

 private:
  void Update();
  void LoadStyleSheet(const net::Url& url);
  void Preload(const net::Url& url, net::Destination destination);

  std::weak_ptr<SheetLoad> load_;
  bool is_being_parsed_ = false;
  bool has_sheet_ = false;
};

}  // namespace html
