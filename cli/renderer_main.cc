#include "base/real/run_child.h"
#include "base/real/sandbox.h"
#include "proto/settings.pb.h"
#include "renderer_proc/renderer_role.h"
#include "renderer_proc/text/font_files.h"

int main(int argc, char** argv) {
  base::real::RunChild(argc, argv, base::RoleKind::kRenderer, [](base::Process& process) {
    // The engine starts on its own thread meanwhile. No page can come until this returns.
    std::unique_ptr<base::Role> role = renderer::StartRole(process);
    base::real::EnterSandbox(process.options().node_loop() ? std::vector<std::string>()
                                                           : text::ListFontFiles());
    return role;
  });
}
