#pragma once

namespace html {

// Adds what HTML gives to a document: `body`, `title`, `readyState`, `write` and so on.
void InstallDocumentMembers();

}  // namespace html
