#pragma once

#include <string>

#include "absl/functional/any_invocable.h"
#include "net/url.h"

namespace dom {
class Element;
}

// How <style> and <link> elements give the document its style sheets.
namespace css {

class CSSStyleSheet;

// Replaces the sheet of `owner`, which is in the window's document. `base` is what its URLs are
// relative to, and the sheet's own address if it is `external`. `loaded` runs once every @import
// has come or failed, and before this returns if there is none.
void SetStyleSheet(dom::Element& owner, const std::string& text, net::Url base, bool external,
                   absl::AnyInvocable<void(bool ok)> loaded);
void RemoveStyleSheet(dom::Element& owner);

// Null if it has none.
CSSStyleSheet* SheetOf(const dom::Element& owner);

}  // namespace css
