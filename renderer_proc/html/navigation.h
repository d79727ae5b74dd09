#pragma once

#include <string_view>

namespace dom {
class Window;
}

namespace net {
class Url;
}

namespace html {

// Fetches the page at the window's URL and parses it into the window's document. The browser is
// sent Loaded, or NavigationFailed. Call it once, after every Install.
void LoadDocument(dom::Window& window);

// Follows a link, or submits a form. A fragment of this page is navigated to, and a javascript:
// URL is run.
//
// Simplified: a tab shows only http(s) URLs. Any other gives a warning.
void Navigate(dom::Window& window, const net::Url& url, bool replace = false);

}  // namespace html
