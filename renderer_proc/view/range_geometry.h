#pragma once

namespace script {
class Members;
}

namespace view {

// A range's getClientRects and getBoundingClientRect, with which pages measure text.
void DeclareRangeGeometry(script::Members& members);

}  // namespace view
