#include "renderer_proc/text/font_files.h"

#include <fontconfig/fontconfig.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <deque>
#include <memory>
#include <tuple>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "base/files.h"
#include "base/strings.h"
#include "renderer_proc/text/face.h"

namespace text {
namespace {

// Fontconfig only lists the fonts. Its usual configuration takes milliseconds to parse, and holds
// rules of substitution that Chromium mostly refuses.
constexpr const char* kConfiguration = R"(<fontconfig>
  <dir>/usr/share/fonts</dir> <dir>/usr/local/share/fonts</dir> <dir prefix="xdg">fonts</dir>
  <cachedir>/var/cache/fontconfig</cachedir> <cachedir prefix="xdg">fontconfig</cachedir>
</fontconfig>)";

// Chromium: these stand in for a family that is not installed, and no others do.
constexpr std::array<std::pair<std::string_view, std::string_view>, 14> kSubstitutes = {{
    {"serif", "liberation serif"},
    {"times", "liberation serif"},
    {"times new roman", "liberation serif"},
    {"tinos", "liberation serif"},
    {"sans-serif", "liberation sans"},
    {"arial", "liberation sans"},
    {"helvetica", "liberation sans"},
    {"arimo", "liberation sans"},
    {"courier", "liberation mono"},
    {"courier new", "liberation mono"},
    {"cousine", "liberation mono"},
    {"monospace", "dejavu sans mono"},
    {"system-ui", "dejavu sans"},
    {"sans", "dejavu sans"},
}};

// Tried first for a character that a page's own fonts lack, as on a Debian system.
constexpr std::array<std::string_view, 2> kFallbackFamilies = {"dejavu sans", "noto sans cjk jp"};

struct FontFile {
  FcPattern* pattern = nullptr;
  FaceStyle style;
  int stretch = FC_WIDTH_NORMAL;
  std::unique_ptr<Face> face;
};

using Family = std::vector<FontFile*>;

struct Catalog {
  std::deque<FontFile> files;
  // By name in lower case.
  absl::flat_hash_map<std::string, Family> families;
  std::vector<const Family*> fallback_order;
};

int IntegerOf(FcPattern* pattern, const char* property, int otherwise) {
  FcPatternGetInteger(pattern, property, 0, &otherwise);
  return otherwise;
}

const char* StringOf(FcPattern* pattern, const char* property, int index = 0) {
  FcChar8* value = nullptr;
  FcPatternGetString(pattern, property, index, &value);
  return reinterpret_cast<const char*>(value);
}

void AddFile(Catalog& catalog, FcPattern* pattern) {
  const char* format = StringOf(pattern, FC_FONTFORMAT);
  if (!format || (format != std::string_view("TrueType") && format != std::string_view("CFF"))) {
    return;
  }
  FontFile& file = catalog.files.emplace_back();
  file.pattern = pattern;
  file.style = {FcWeightToOpenType(IntegerOf(pattern, FC_WEIGHT, FC_WEIGHT_REGULAR)),
                IntegerOf(pattern, FC_SLANT, FC_SLANT_ROMAN) != FC_SLANT_ROMAN};
  file.stretch = IntegerOf(pattern, FC_WIDTH, FC_WIDTH_NORMAL);
  for (int i = 0; const char* name = StringOf(pattern, FC_FAMILY, i); ++i) {
    catalog.families[base::ToLower(name)].push_back(&file);
  }
}

Catalog* ReadCatalog() {
  auto* catalog = new Catalog;
  FcConfig* config = FcConfigCreate();
  FcConfigParseAndLoadFromMemory(config, reinterpret_cast<const FcChar8*>(kConfiguration), FcFalse);
  FcConfigBuildFonts(config);
  if (const FcFontSet* set = FcConfigGetFonts(config, FcSetSystem)) {
    for (int i = 0; i < set->nfont; ++i) AddFile(*catalog, set->fonts[i]);
  }

  std::vector<std::string> names;
  for (const auto& [name, family] : catalog->families) names.push_back(name);
  std::ranges::sort(names);
  names.insert(names.begin(), kFallbackFamilies.begin(), kFallbackFamilies.end());
  for (const std::string& name : names) {
    const auto found = catalog->families.find(name);
    if (found != catalog->families.end()) catalog->fallback_order.push_back(&found->second);
  }
  return catalog;
}

Catalog& TheCatalog() {
  static Catalog* const catalog = ReadCatalog();
  return *catalog;
}

// Chromium leaves the choice to Fontconfig, which takes the nearest weight on its own scale.
FontFile& BestMatch(const Family& family, FaceStyle wanted) {
  return **std::ranges::min_element(family, {}, [wanted](const FontFile* file) {
    return std::tuple(
        file->style.italic != wanted.italic, std::abs(file->stretch - FC_WIDTH_NORMAL),
        std::abs(FcWeightFromOpenType(file->style.weight) - FcWeightFromOpenType(wanted.weight)));
  });
}

// Maps the file into memory. HarfBuzz and FreeType both read from that one mapping.
const Face* Open(FontFile& file) {
  if (!file.face) {
    const char* path = StringOf(file.pattern, FC_FILE);
    const base::OpenedFile opened = base::OpenInside({.root = path, .path = path});
    const void* bytes = mmap(nullptr, opened.size, PROT_READ, MAP_PRIVATE, opened.fd.get(), 0);
    if (bytes == MAP_FAILED) return nullptr;
    file.face =
        std::make_unique<Face>(std::string_view(static_cast<const char*>(bytes), opened.size),
                               IntegerOf(file.pattern, FC_INDEX, 0), file.style);
  }
  return file.face.get();
}

const Face* OpenIfItHas(const Family& family, char32_t character) {
  FontFile& file = BestMatch(family, {});
  FcCharSet* characters = nullptr;
  FcPatternGetCharSet(file.pattern, FC_CHARSET, 0, &characters);
  return characters && FcCharSetHasChar(characters, character) ? Open(file) : nullptr;
}

const Family* FindFamily(std::string_view name) {
  const auto found = TheCatalog().families.find(base::ToAbsl(name));
  return found == TheCatalog().families.end() ? nullptr : &found->second;
}

// `kind` is "sans" or "serif".
const Family* RegionalFamily(std::string_view kind, Language language) {
  static constexpr std::array<std::string_view, 5> kRegions = {"", "sc", "tc", "jp", "kr"};
  if (language == Language::kOther) return nullptr;
  return FindFamily(base::StrCat("noto ", kind, " cjk ", kRegions[static_cast<size_t>(language)]));
}

}  // namespace

std::vector<std::string> ListFontFiles() {
  std::vector<std::string> paths;
  for (const FontFile& file : TheCatalog().files)
    paths.emplace_back(StringOf(file.pattern, FC_FILE));
  return paths;
}

Language LanguageOf(std::string_view tag) {
  const std::string lower = base::ToLower(tag);
  const std::vector<std::string_view> parts = base::Split(lower, '-');
  if (parts.empty()) return Language::kOther;
  if (parts[0] == "ja") return Language::kJapanese;
  if (parts[0] == "ko") return Language::kKorean;
  if (parts[0] != "zh") return Language::kOther;
  const bool is_traditional =
      parts.size() > 1 && (parts[1] == "hant" || parts[1] == "tw" || parts[1] == "hk");
  return is_traditional ? Language::kTraditionalChinese : Language::kSimplifiedChinese;
}

const Face* FindFace(std::string_view family, FaceStyle style, Language language) {
  const std::string name = base::ToLower(family);
  const Family* found = FindFamily(name);
  if (!found && (name == "serif" || name == "sans-serif")) {
    found = RegionalFamily(name == "serif" ? "serif" : "sans", language);
  }
  const auto* substitute =
      std::ranges::find(kSubstitutes, name, [](const auto& entry) { return entry.first; });
  if (!found && substitute != kSubstitutes.end()) found = FindFamily(substitute->second);
  return found ? Open(BestMatch(*found, style)) : nullptr;
}

const Face* FindFaceWith(char32_t character, Language language) {
  if (const Family* regional = RegionalFamily("sans", language)) {
    if (const Face* face = OpenIfItHas(*regional, character)) return face;
  }
  for (const Family* family : TheCatalog().fallback_order) {
    if (const Face* face = OpenIfItHas(*family, character)) return face;
  }
  return nullptr;
}

const Face* LastResortFace(FaceStyle style, Language language) {
  const Face* face =
      FindFace(language == Language::kOther ? "serif" : "sans-serif", style, language);
  return face ? face : FindFaceWith('a', language);
}

}  // namespace text
