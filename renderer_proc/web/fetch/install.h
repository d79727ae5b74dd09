#pragma once

namespace web {

class GlobalScope;

// fetch and XMLHttpRequest, with all that they take and give: URLs, text encodings, streams, blobs
// and form data; and crypto.
void InstallLoading(GlobalScope& scope);

}  // namespace web
