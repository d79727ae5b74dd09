// A build step: writes the engine's compiled self-hosted code to the file that it is given.
#include <fstream>

#include "js/Initialization.h"
#include "script/internal/self_hosted.h"

int main(int argc, char** argv) {
  if (argc != 2 || !JS_Init()) return 1;
  JS::SetProcessBuildIdOp(script::internal::GetBuildId);
  static std::ofstream file(argv[1], std::ios::binary);
  JSContext* context = JS_NewContext(JS::DefaultHeapMaxBytes);
  const bool written =
      JS::InitSelfHostedCode(context, nullptr, [](JSContext*, JS::SelfHostedCache cache) {
        file.write(reinterpret_cast<const char*>(cache.data()), std::ssize(cache));
        return file.flush().good();
      });
  JS_DestroyContext(context);
  JS_ShutDown();
  return written ? 0 : 1;
}
