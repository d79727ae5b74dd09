#include "renderer_proc/web/fetch/install.h"

#include "renderer_proc/web/crypto/crypto.h"
#include "renderer_proc/web/encoding/text_codecs.h"
#include "renderer_proc/web/fetch/fetch.h"
#include "renderer_proc/web/fetch/request.h"
#include "renderer_proc/web/fetch/response.h"
#include "renderer_proc/web/fetch/xml_http_request.h"
#include "renderer_proc/web/file/file_reader.h"
#include "renderer_proc/web/file/form_data.h"
#include "renderer_proc/web/file/progress_event.h"
#include "renderer_proc/web/streams/transform_stream.h"
#include "renderer_proc/web/url/url_object.h"
#include "script/bindings.h"

namespace web {

void InstallLoading(GlobalScope& /*scope*/) {
  script::Expose(UrlObject::kInterface, UrlSearchParams::kInterface);
  InstallEncoding();
  InstallCrypto();

  script::Expose(ReadableStream::kInterface, StreamReader::kInterface,
                 ReadableStreamController::kInterface, WritableStream::kInterface,
                 StreamWriter::kInterface, WritableStreamController::kInterface);
  ExposeTransformStream();
  ExposeTextStreams();
  ExposeQueuingStrategies();

  script::Expose(Blob::kInterface, File::kInterface, FileReader::kInterface, FormData::kInterface,
                 ProgressEvent::kInterface);
  InstallBlobUrls();

  script::Expose(Headers::kInterface, Request::kInterface, Response::kInterface,
                 XhrEventTarget::kInterface, XhrEventTarget::kUploadInterface,
                 XmlHttpRequest::kInterface);
  script::ExtendGlobal([](script::Members& members) { members.Function("fetch", Fetch); });
}

}  // namespace web
