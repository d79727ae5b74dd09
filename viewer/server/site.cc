#include "viewer/server/site.h"

#include <httplib.h>

#include "base/settings.h"
#include "net/mime_type.h"
#include "viewer/program.h"
#include "viewer/report.h"
#include "viewer/server/toml_files.h"

namespace viewer {
namespace {

namespace fs = std::filesystem;
using httplib::Request;
using httplib::Response;

constexpr int kBadRequest = 400;
constexpr int kUnauthorized = 401;
constexpr int kForbidden = 403;
constexpr int kNotFound = 404;
constexpr int kTooLarge = 413;

// Files travel as Base64, which is a third longer.
constexpr size_t kMaxRequestSize = kMaxProgramSize * 3 / 2;
constexpr size_t kMaxActionsSize = size_t{16} << 10;

constexpr const char* kPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
constexpr const char* kJson = "application/json";
constexpr const char* kText = "text/plain; charset=utf-8";

// Given as a plain body, this would go through Brotli at its slowest, for seconds.
void Send(Response& response, std::string body, std::string_view type) {
  const size_t size = body.size();
  if (size == 0) return;
  response.set_content_provider(
      size, std::string(type),
      [body = std::move(body)](size_t offset, size_t length, httplib::DataSink& sink) {
        return sink.write(body.data() + offset, length);
      });
}

void Refuse(Response& response, int status, std::string reason) {
  response.status = status;
  Send(response, std::move(reason), kText);
}

std::string TokenOf(const Request& request) {
  constexpr std::string_view kScheme = "Bearer ";
  const std::string header = request.get_header_value("Authorization");
  return header.starts_with(kScheme) ? header.substr(kScheme.size()) : "";
}

// Runs before the body is read, so a stranger cannot make the server hold one.
void Guard(Access& access, const Request& request, Response& response) {
  const std::string host = request.get_header_value("Host");
  if (!access.IsOurHost(host)) return Refuse(response, kForbidden, "this is not the viewer's host");
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host) {
    return Refuse(response, kForbidden, "only the viewer's own page may ask");
  }
  // The library's own limit on size does not see through these, and it trusts a range's bounds.
  for (const char* header : {"Transfer-Encoding", "Content-Encoding", "Range"}) {
    if (request.has_header(header)) return Refuse(response, kBadRequest, "plain requests only");
  }
  if (request.method == "GET" && !request.path.starts_with("/api/")) return;
  if (!access.Find(TokenOf(request))) {
    return Refuse(response, kUnauthorized, "open the address that `browsersim serve` printed");
  }
  if (request.method != "GET" && !request.has_header("Content-Length")) {
    Refuse(response, kBadRequest, "a request must give its length");
  }
}

void SendAsset(const std::string& name, Response& response) {
  const fs::path path = ShareFolder() / name;
  if (!fs::is_regular_file(path)) return Refuse(response, kNotFound, "not found");
  Send(response, ReadFile(path), net::ContentTypeForFile(name));
}

proto::Program ProgramOf(const Request& request) {
  proto::Program program;
  FromJson(request.body, program);
  return program;
}

// The answer lasts as long as the session: lines of news, then a line "recording" or "problem",
// and then that.
void StreamLiveSession(Runner& runner, User& user, proto::Program program, Response& response) {
  const auto provide = [&runner, &user, program = std::move(program)](size_t,
                                                                      httplib::DataSink& sink) {
    const auto send = [&sink](std::string_view text) {
      return sink.write(text.data(), text.size());
    };
    try {
      send("\nrecording\n" + runner.Live(user, program, send));
    } catch (const std::exception& problem) {
      send(base::StrCat("\nproblem\n", problem.what()));
    }
    sink.done();
    return true;
  };
  response.set_chunked_content_provider("application/x-ndjson", provide);
}

void HandleFailures(httplib::Server& server) {
  server.set_exception_handler([](const Request&, Response& response, std::exception_ptr thrown) {
    try {
      std::rethrow_exception(std::move(thrown));
    } catch (const std::exception& problem) {
      Refuse(response, kBadRequest, problem.what());
    }
  });
  server.set_error_handler([](const Request&, Response& response) {
    if (response.status != kTooLarge) return;
    Send(response, base::StrCat("a program may have ", kMaxProgramSize >> 20, " MiB"), kText);
  });
}

}  // namespace

proto::Welcome MakeWelcome(const proto::ServeOptions& options) {
  proto::Welcome welcome;
  AddLessons(options.lessons().empty() ? ShareFolder() / "lessons" : fs::path(options.lessons()),
             welcome);
  try {
    if (proto::Program page = options.page(); options.has_page()) {
      LoadFiles(options.root(), page);
      *welcome.mutable_page() = std::move(page);
    }
  } catch (const Problem& problem) {
    welcome.add_problems(problem.what());
  }
  for (const base::SettingHelp& help : base::DescribeSettings()) {
    if (!MayBeSet(help.name)) continue;
    proto::Welcome::Setting& setting = *welcome.add_settings();
    setting.set_name(help.name);
    setting.set_initial(help.initial);
    setting.set_values(help.values);
    setting.set_help(help.help);
  }
  return welcome;
}

void AddRoutes(httplib::Server& server, const proto::ServeOptions& options, Access& access,
               Runner& runner) {
  server.set_default_headers({{"Content-Security-Policy", kPolicy},
                              {"X-Content-Type-Options", "nosniff"},
                              {"Referrer-Policy", "no-referrer"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Cache-Control", "no-store"}});
  server.set_payload_max_length(kMaxRequestSize);
  server.set_pre_routing_handler([&access](const Request& request, Response& response) {
    const int untouched = response.status;
    Guard(access, request, response);
    return response.status == untouched ? httplib::Server::HandlerResponse::Unhandled
                                        : httplib::Server::HandlerResponse::Handled;
  });
  HandleFailures(server);

  // The page itself holds no secret. A link that carries a program can therefore do without one.
  server.Get("/",
             [](const Request&, Response& response) { SendAsset("web/index.html", response); });
  server.Get(
      R"(/((web|codemirror)(/[\w-]{1,40}){1,3}\.(js|css)))",
      [](const Request& request, Response& response) { SendAsset(request.matches[1], response); });
  server.Get("/join", [&access](const Request& request, Response& response) {
    std::string token = access.Join(TokenOf(request));
    if (token.empty()) return Refuse(response, kUnauthorized, "this class link is out of date");
    Send(response, std::move(token), kText);
  });

  server.Get("/api/welcome", [&options](const Request&, Response& response) {
    Send(response, ToJson(MakeWelcome(options)), kJson);
  });
  server.Get("/api/report", [](const Request&, Response& response) {
    Send(response, ReportWithoutRecording(), kText);
  });
  server.Post("/api/run", [&](const Request& request, Response& response) {
    Send(response, runner.Run(*access.Find(TokenOf(request)), ProgramOf(request)), kJson);
  });
  server.Post("/api/explore", [&](const Request& request, Response& response) {
    Send(response, runner.Explore(*access.Find(TokenOf(request)), ProgramOf(request)), kJson);
  });
  server.Post("/api/live", [&](const Request& request, Response& response) {
    StreamLiveSession(runner, *access.Find(TokenOf(request)), ProgramOf(request), response);
  });
  server.Post("/api/live/(act|end)", [&access](const Request& request, Response& response) {
    const std::shared_ptr<Command> live = access.Find(TokenOf(request))->live();
    if (!live) return Refuse(response, kNotFound, "you have no live session");
    if (request.matches[1] == "end") return live->CloseInput();
    if (request.body.size() > kMaxActionsSize || !live->Write(request.body + "\n")) {
      throw Problem("the live session cannot take so many actions");
    }
  });
}

}  // namespace viewer
