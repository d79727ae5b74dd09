#pragma once

#include <string>
#include <string_view>

#include "renderer_proc/web/file/form_data.h"

// https://html.spec.whatwg.org/#multipart-form-data
namespace web {

std::string NewMultipartBoundary(GlobalScope& scope);
std::string EncodeMultipart(const FormData& data, std::string_view boundary);
// Null if it is malformed.
FormData* ParseMultipart(std::string_view bytes, std::string_view boundary);

}  // namespace web
