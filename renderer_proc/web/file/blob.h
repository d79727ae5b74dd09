#pragma once

#include <string>

#include "renderer_proc/web/streams/byte_source.h"

namespace web {

// https://w3c.github.io/FileAPI/#blob-section. Its bytes are in memory, and never change.
class Blob : public script::Object {
 public:
  static const script::Interface<Blob> kInterface;

  // A type that is not printable ASCII counts as none.
  Blob(SharedBytes bytes, std::string_view type);

  const SharedBytes& bytes() const { return bytes_; }
  const std::string& type() const { return type_; }

 private:
  SharedBytes bytes_;
  std::string type_;
};

class File : public Blob {
 public:
  static const script::Interface<File> kInterface;

  // `last_modified` is in milliseconds since 1970, and by default now.
  File(SharedBytes bytes, std::string_view type, std::string name,
       std::optional<double> last_modified = {});

  const std::string& name() const { return name_; }
  double last_modified() const { return last_modified_; }

 private:
  std::string name_;
  double last_modified_;
};

// URL.createObjectURL and URL.revokeObjectURL.
void InstallBlobUrls();

}  // namespace web
