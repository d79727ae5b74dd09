#include "viewer/report.h"

#include "absl/strings/escaping.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_replace.h"
#include "re2/re2.h"
#include "viewer/files.h"

namespace viewer {
namespace {

namespace fs = std::filesystem;

std::string DataUrl(std::string_view type, const std::string& text) {
  return base::StrCat("data:text/", type, ";charset=utf-8;base64,", absl::Base64Escape(text));
}

// A data: URL has no neighbours, so modules import each other by their bare file names.
std::string ReadModule(const fs::path& path) {
  static const RE2 kImport(R"(from '\.[\w./]*/([\w-]+\.js)')");
  std::string source = ReadFile(path);
  RE2::GlobalReplace(&source, kImport, R"(from '\1')");
  return source;
}

std::string ImportMap() {
  std::vector<std::string> entries;
  for (const fs::path& path : fs::recursive_directory_iterator(ShareFolder() / "web")) {
    if (path.extension() != ".js") continue;
    entries.push_back(base::StrCat("\"", path.filename().string(), "\":\"",
                                   DataUrl("javascript", ReadModule(path)), "\""));
  }
  std::ranges::sort(entries);
  return base::StrCat(R"({"imports":{)", absl::StrJoin(entries, ",\n"), "}}");
}

}  // namespace

std::string ReportWithoutRecording() {
  const std::string nonce = MakeSecret();
  const std::string attribute = base::StrCat("nonce=\"", nonce, "\"");
  std::string page = ReadFile(ShareFolder() / "web" / "index.html");

  std::vector<std::pair<std::string, std::string>> changes;
  static const RE2 kAddress(R"re(((src|href)="([\w/.-]+)"))re");
  std::string whole;
  std::string kind;
  std::string file;
  for (re2::StringPiece rest(page); RE2::FindAndConsume(&rest, kAddress, &whole, &kind, &file);) {
    const std::string url =
        DataUrl(kind == "src" ? "javascript" : "css", ReadModule(ShareFolder() / file));
    changes.emplace_back(whole, base::StrCat(attribute, " ", kind, "=\"", url, "\""));
  }
  changes.emplace_back(
      "<title>",
      base::StrCat(R"(<meta http-equiv="Content-Security-Policy" content="default-src 'none'; )",
                   "img-src data:; base-uri 'none'; style-src 'nonce-", nonce,
                   "'; script-src 'nonce-", nonce, "'\">\n<script type=\"importmap\" ", attribute,
                   ">", ImportMap(), "</script>\n<title>"));
  absl::StrReplaceAll(changes, &page);
  return page;
}

std::string MakeReport(const std::string& recording) {
  // With no "<" in it, a page's text cannot end the element.
  return base::StrCat(ReportWithoutRecording(),
                      R"(<script type="application/json" id="recording">)",
                      absl::StrReplaceAll(recording, {{"<", "\\u003c"}}), "</script>\n");
}

}  // namespace viewer
