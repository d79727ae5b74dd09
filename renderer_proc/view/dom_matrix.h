#pragma once

namespace view {

// DOMMatrix and DOMMatrixReadOnly, with which pages read a computed `transform`.
void ExposeMatrices();

}  // namespace view
