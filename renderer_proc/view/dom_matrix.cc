#include "renderer_proc/view/dom_matrix.h"

#include <array>

#include "base/strings.h"
#include "renderer_proc/css/styles.h"
#include "script/bindings.h"

namespace view {
namespace {

// Where a to f are among the sixteen.
constexpr std::array<size_t, 6> kFlatPlaces = {0, 1, 4, 5, 12, 13};

css::Matrix3d Identity() { return css::ToMatrix3d({}, 0, 0); }

// Simplified: it has its numbers, and no arithmetic.
struct DomMatrixReadOnly : script::Object {
  static const script::Interface<DomMatrixReadOnly> kInterface;
  explicit DomMatrixReadOnly(const css::Matrix3d& numbers) : numbers(numbers) {}

  bool IsFlat() const {
    css::Matrix3d flat = Identity();
    for (const size_t place : kFlatPlaces) flat[place] = numbers[place];
    return flat == numbers;
  }

  std::string ToString() const {
    const bool is_flat = IsFlat();
    std::string text = is_flat ? "matrix(" : "matrix3d(";
    for (size_t i = 0; i < (is_flat ? kFlatPlaces.size() : numbers.size()); ++i) {
      const double number = numbers[is_flat ? kFlatPlaces[i] : i];
      base::StrAppend(text, i > 0 ? ", " : "", script::Value::From(number).As<std::string>());
    }
    return text + ")";
  }

  css::Matrix3d numbers;
};

struct DomMatrix : DomMatrixReadOnly {
  static const script::Interface<DomMatrix> kInterface;
  using DomMatrixReadOnly::DomMatrixReadOnly;
};

css::Matrix3d ReadMatrix(const std::optional<script::Value>& init) {
  if (!init || init->is_undefined()) return Identity();
  if (!init->is_object() || !init->is_iterable()) {
    const std::string text = init->As<std::string>();
    const std::optional<css::TransformList> list =
        css::ParseTransform(text.empty() ? "none" : text);
    if (!list)
      throw script::DomException("SyntaxError", base::StrCat("Failed to parse '", text, "'."));
    return css::ToMatrix3d(*list, 0, 0);
  }
  const auto given = init->As<std::vector<double>>();
  css::Matrix3d numbers = Identity();
  const bool is_flat = given.size() == kFlatPlaces.size();
  if (!is_flat && given.size() != numbers.size()) {
    throw script::TypeError(
        "The sequence must contain 6 elements for a 2D matrix or 16 elements for a 3D matrix.");
  }
  for (size_t i = 0; i < given.size(); ++i) numbers[is_flat ? kFlatPlaces[i] : i] = given[i];
  return numbers;
}

template <typename T>
void DeclareNumbers(script::Members& members) {
  members.Constructor([](const std::optional<script::Value>& init) -> T& {
    return script::New<T>(ReadMatrix(init));
  });
  const auto declare = [&members](const std::string& name, size_t place) {
    const auto get = [place](T& self) { return self.numbers[place]; };
    if constexpr (std::is_same_v<T, DomMatrix>) {
      members.Attribute(name, get,
                        [place](T& self, double number) { self.numbers[place] = number; });
    } else {
      members.Attribute(name, get);
    }
  };
  for (size_t i = 0; i < kFlatPlaces.size(); ++i) declare({"abcdef"[i]}, kFlatPlaces[i]);
  for (size_t i = 0; i < css::Matrix3d().size(); ++i)
    declare(base::StrCat("m", i / 4 + 1, i % 4 + 1), i);
}

const script::Interface<DomMatrixReadOnly> DomMatrixReadOnly::kInterface(
    "DOMMatrixReadOnly", nullptr, [](script::Members& members) {
      DeclareNumbers<DomMatrixReadOnly>(members);
      members.Attribute("is2D", &DomMatrixReadOnly::IsFlat);
      members.Attribute("isIdentity",
                        [](DomMatrixReadOnly& self) { return self.numbers == Identity(); });
      members.Method("toString", &DomMatrixReadOnly::ToString);
    });
const script::Interface<DomMatrix> DomMatrix::kInterface("DOMMatrix",
                                                         &DomMatrixReadOnly::kInterface,
                                                         DeclareNumbers<DomMatrix>);

}  // namespace

void ExposeMatrices() { script::Expose(DomMatrixReadOnly::kInterface, DomMatrix::kInterface); }

}  // namespace view
