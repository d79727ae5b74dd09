#include "renderer_proc/paint/svg_syntax.h"

#include <charconv>
#include <cmath>
#include <numbers>
#include <optional>

#include "base/strings.h"

namespace paint {
namespace {

using std::numbers::pi;

class Scanner {
 public:
  explicit Scanner(std::string_view text) : text_(text) {}

  std::optional<float> Number() {
    SkipSeparators();
    if (text_.starts_with('+')) text_.remove_prefix(1);
    float number = 0;
    const auto [end, error] = std::from_chars(text_.data(), text_.data() + text_.size(), number);
    if (error != std::errc() || !std::isfinite(number)) return std::nullopt;
    text_.remove_prefix(end - text_.data());
    return number;
  }

  // An arc's flag is one digit, and needs nothing after it.
  std::optional<float> Flag() {
    const std::optional<char> digit = Take("01");
    return digit ? std::optional<float>(*digit - '0') : std::nullopt;
  }

  std::optional<char> Take(std::string_view characters) {
    SkipSeparators();
    if (text_.empty() || characters.find(text_.front()) == std::string_view::npos) {
      return std::nullopt;
    }
    const char taken = text_.front();
    text_.remove_prefix(1);
    return taken;
  }

 private:
  void SkipSeparators() {
    text_.remove_prefix(std::min(text_.find_first_not_of(" \t\n\f\r,"), text_.size()));
  }

  std::string_view text_;
};

// SVG, "conversion from endpoint to center parameterization", worked out where the ellipse is the
// unit circle.
void AddArc(Path& path, Point radii, float degrees, bool is_large, bool is_clockwise, Point end) {
  const Point start = *path.current();
  Matrix ellipse = Rotation(degrees * pi / 180) * Scale(std::abs(radii.x), std::abs(radii.y));
  const std::optional<Matrix> to_circle = ellipse.Inverse();
  if (start == end) return;
  if (!to_circle) return path.LineTo(end);

  Point half = Map(*to_circle, Point{(end.x - start.x) / 2, (end.y - start.y) / 2});
  const float length = std::hypot(half.x, half.y);
  // Radii that are too short to reach grow until they do.
  const float growth = std::max(length, 1.0F);
  ellipse = ellipse * Scale(growth, growth);
  half = {half.x / growth, half.y / growth};
  const float sine = length / growth;
  const float away = (is_large == is_clockwise ? -1.0F : 1.0F) * std::sqrt(1 - sine * sine) / sine;
  const Point start_to_center = half + Point{-half.y * away, half.x * away};

  const double small_sweep = 2 * std::asin(sine);
  const double sweep = is_large ? 2 * pi - small_sweep : small_sweep;
  path.Arc(Translation(start + Map(ellipse, start_to_center)) * ellipse,
           std::atan2(-start_to_center.y, -start_to_center.x), is_clockwise ? sweep : -sweep);
  path.LineTo(end);
}

class PathParser {
 public:
  explicit PathParser(std::string_view text) : scanner_(text) {}

  Path Parse() {
    std::optional<char> command = scanner_.Take("Mm");
    while (command && ReadArguments(*command)) {
      Apply(*command);
      // More numbers repeat the command. After a move they are lines.
      const char repeated = *command == 'M' ? 'L' : (*command == 'm' ? 'l' : *command);
      command = scanner_.Take("MmLlHhVvCcSsQqTtAaZz");
      if (!command && absl::ascii_toupper(repeated) != 'Z') command = repeated;
    }
    return std::move(path_);
  }

 private:
  bool ReadArguments(char command) {
    // Each command is as many places along as it has arguments.
    constexpr std::array<std::string_view, 8> kByCount = {"Z", "HV", "MLT", "", "SQ", "", "C", "A"};
    const char upper = absl::ascii_toupper(command);
    for (size_t i = 0; kByCount[i].find(upper) == std::string_view::npos; ++i) {
      const bool is_flag = upper == 'A' && (i == 3 || i == 4);
      const std::optional<float> number = is_flag ? scanner_.Flag() : scanner_.Number();
      if (!number) return false;
      arguments_[i] = *number;
    }
    return true;
  }

  void Apply(char command) {
    const Point from = path_.current().value_or(Point());
    const Point base = absl::ascii_islower(command) ? from : Point();
    const auto at = [&](size_t i) { return base + Point{arguments_[i], arguments_[i + 1]}; };
    // A smooth curve mirrors the last control point of one of its own kind.
    const auto mirrored = [&](std::string_view kind) {
      return kind.find(previous_) == std::string_view::npos ? from : from + (from - control_);
    };
    const char upper = absl::ascii_toupper(command);
    if (upper == 'M') path_.MoveTo(at(0));
    if (upper == 'L') path_.LineTo(at(0));
    if (upper == 'H') path_.LineTo({base.x + arguments_[0], from.y});
    if (upper == 'V') path_.LineTo({from.x, base.y + arguments_[0]});
    if (upper == 'Z') path_.Close();
    if (upper == 'C' || upper == 'S') {
      const Point first = upper == 'C' ? at(0) : mirrored("CS");
      control_ = at(upper == 'C' ? 2 : 0);
      path_.CurveTo(first, control_, at(upper == 'C' ? 4 : 2));
    }
    if (upper == 'Q' || upper == 'T') {
      control_ = upper == 'Q' ? at(0) : mirrored("QT");
      path_.QuadraticTo(control_, at(upper == 'Q' ? 2 : 0));
    }
    if (upper == 'A') {
      const auto& [x_radius, y_radius, degrees, is_large, is_clockwise, x, y] = arguments_;
      AddArc(path_, {x_radius, y_radius}, degrees, is_large != 0, is_clockwise != 0,
             base + Point{x, y});
    }
    previous_ = upper;
  }

  Scanner scanner_;
  Path path_;
  std::array<float, 7> arguments_ = {};
  char previous_ = 'M';
  Point control_;
};

std::optional<Matrix> TransformFunction(std::string_view name, std::vector<float> numbers) {
  if (numbers.empty()) return std::nullopt;
  if (name == "scale") return Scale(numbers.front(), numbers.back());
  numbers.resize(6);
  const double radians = numbers[0] * pi / 180;
  const Point center = {numbers[1], numbers[2]};
  if (name == "translate") return Matrix::Translation(numbers[0], numbers[1]);
  if (name == "rotate")
    return Translation(center) * Rotation(radians) * Translation(Point() - center);
  if (name == "skewX") return Matrix{.c = std::tan(radians)};
  if (name == "skewY") return Matrix{.b = std::tan(radians)};
  if (name != "matrix") return std::nullopt;
  return Matrix{numbers[0], numbers[1], numbers[2], numbers[3], numbers[4], numbers[5]};
}

}  // namespace

Path ParsePathData(std::string_view text) { return PathParser(text).Parse(); }

std::vector<float> ParseNumbers(std::string_view text) {
  Scanner scanner(text);
  std::vector<float> numbers;
  while (const std::optional<float> number = scanner.Number()) numbers.push_back(*number);
  return numbers;
}

Matrix ParseTransform(std::string_view text) {
  Matrix transform;
  for (const std::string_view call : base::Split(text, ')')) {
    const size_t open = call.find('(');
    if (open == std::string_view::npos) break;
    const std::optional<Matrix> next = TransformFunction(
        base::Trim(call.substr(0, open), " \t\n\f\r,"), ParseNumbers(call.substr(open + 1)));
    if (!next) break;
    transform = transform * *next;
  }
  return transform;
}

}  // namespace paint
