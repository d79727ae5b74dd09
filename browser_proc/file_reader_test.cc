#include "browser_proc/file_reader.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <fstream>

#include "proto/renderer.pb.h"

namespace browser {
namespace {

namespace fs = std::filesystem;
using proto::FileRequest;

class FileReader : public testing::Test {
 protected:
  FileReader() {
    fs::create_directories(root_ / "sub");
    std::ofstream(root_ / "b.txt") << "text";
    std::ofstream(folder_ / "root-secret") << "secret";
    fs::create_symlink(folder_ / "root-secret", root_ / "out");
    fs::create_symlink("b.txt", root_ / "a");
  }
  ~FileReader() override { fs::remove_all(folder_); }

  std::vector<proto::FileResult> Ask(FileRequest::Operation operation, const std::string& path) {
    FileRequest request;
    request.set_id(7);
    request.set_operation(operation);
    request.set_path(root_.string() + "/" + path);
    std::vector<proto::FileResult> results;
    AnswerFileRequest(root_, request, [&](auto result) { results.push_back(std::move(result)); });
    return results;
  }
  int ReadError(const std::string& path) { return Ask(FileRequest::READ, path).back().error(); }

  const fs::path folder_ =
      fs::canonical(testing::TempDir()) / ("file-reader-" + std::to_string(getpid()));
  const fs::path root_ = folder_ / "root";
};

TEST_F(FileReader, ReadsStatsAndListsInsideTheRoot) {
  EXPECT_EQ(Ask(FileRequest::READ, "sub/../a").at(0).contents(), "text");
  EXPECT_EQ(Ask(FileRequest::STAT, "b.txt").at(0).size(), 4);
  EXPECT_TRUE(S_ISDIR(Ask(FileRequest::STAT, "").at(0).mode()));
  EXPECT_THAT(Ask(FileRequest::LIST, "").at(0).names(),
              testing::ElementsAre("a", "b.txt", "out", "sub"));
}

TEST_F(FileReader, LargeFileComesInParts) {
  const std::string text = std::string(size_t{2} << 20, 'x') + "end";
  std::ofstream(root_ / "large") << text;
  const auto parts = Ask(FileRequest::READ, "large");
  ASSERT_EQ(parts.size(), 3);
  EXPECT_TRUE(parts[0].contents() + parts[1].contents() + parts[2].contents() == text);
  EXPECT_TRUE(parts[0].has_more() && parts[1].has_more() && !parts[2].has_more());
  EXPECT_EQ(parts[0].id(), 7);
  fs::resize_file(root_ / "large", size_t{1} << 30);
  EXPECT_EQ(ReadError("large"), EFBIG);
}

TEST_F(FileReader, ErrorsInsideTheRootAreTheSystems) {
  EXPECT_EQ(ReadError("missing/deeper"), ENOENT);
  EXPECT_EQ(ReadError("sub"), EISDIR);
  EXPECT_EQ(ReadError("b.txt/x"), ENOTDIR);
  EXPECT_EQ(Ask(FileRequest::LIST, "b.txt").at(0).error(), ENOTDIR);
  EXPECT_EQ(ReadError(std::string(10'000, 'x')), ENAMETOOLONG);
}

TEST_F(FileReader, NothingOutsideTheRootCanBeSeen) {
  for (const char* path : {"../root-secret", "../missing", "out", "out/x", ".."}) {
    EXPECT_EQ(ReadError(path), EACCES) << path;
    EXPECT_EQ(Ask(FileRequest::STAT, path).at(0).error(), EACCES) << path;
  }
  EXPECT_EQ(ReadError("missing/../out"), ENOENT);
  EXPECT_EQ(ReadError(std::string("b.txt\0", 6)), EINVAL);
  mkfifo((root_ / "pipe").c_str(), S_IRWXU);
  EXPECT_EQ(ReadError("pipe"), EACCES);
}

}  // namespace
}  // namespace browser
