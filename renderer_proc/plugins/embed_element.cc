#include "renderer_proc/plugins/embed_element.h"

#include "base/strings.h"
#include "proto/gpu.pb.h"
#include "renderer_proc/dom/element.h"
#include "renderer_proc/html/document_loader.h"
#include "renderer_proc/html/reflect.h"
#include "renderer_proc/paint/plugin_box.h"
#include "renderer_proc/plugins/plugin_link.h"
#include "renderer_proc/web/core/agent_cluster.h"
#include "renderer_proc/web/fetch/resource.h"
#include "renderer_proc/web/messaging/message_event.h"
#include "renderer_proc/web/messaging/wire_message.h"
#include "script/bindings.h"

namespace plugins {
namespace {

using script::Value;
using web::WireMessage;

constexpr std::string_view kPluginType = "application/x-browsersim-plugin";
// CSS's size for a replaced element that has none of its own.
constexpr int kDefaultWidth = 300;
constexpr int kDefaultHeight = 150;
// Each is a process.
constexpr int kMostPlugins = 16;

struct PagePlugins : script::Object {
  explicit PagePlugins(Switchboard& board) : switchboard(board) {}
  Switchboard& switchboard;
  int count = 0;
};

class EmbedElement : public dom::HtmlElement, private PluginLink::Client {
 public:
  static const script::Interface<EmbedElement> kInterface;

  explicit EmbedElement(const dom::ElementInit& init) : HtmlElement(init) {}
  ~EmbedElement() override {
    if (link_) link_->Close();
  }

 private:
  enum class State { kNone, kFetching, kStarting, kRunning };

  static void Declare(script::Members& members) {
    html::Reflect(members, "src:url type width height name");
    members.Method("postMessage", &EmbedElement::PostMessage);
    members.Method("call", &EmbedElement::Call);
    web::DeclareEventHandlers(members, {"message", "messageerror", "crash"});
  }

  void AttributeChanged(dom::Atom name, const std::string* old_value,
                        const std::string* value) override {
    HtmlElement::AttributeChanged(name, old_value, value);
    if (name == "src"_atom || name == "type"_atom) Restart();
  }
  void DidConnect() override { Restart(); }
  void DidDisconnect() override { Restart(); }

  PagePlugins& page() const { return *window().Find<PagePlugins>(); }

  // HTML, "the embed element setup steps".
  void Restart() {
    Stop();
    const std::string& source = GetAttribute("src"_atom);
    const bool is_plugin = IsInActiveDocument() && !source.empty() &&
                           base::EqualsIgnoreCase(GetAttribute("type"_atom), kPluginType);
    paint::EmbedPlugin(*this, is_plugin ? std::optional(0U) : std::nullopt);
    if (!is_plugin) return;
    state_ = State::kFetching;
    link_ = std::make_shared<PluginLink>(window(), page().switchboard, AsClient());
    html::DocumentLoader::Of(window()).DelayLoadEvent();
    window().loop().QueueTask(loop::TaskSource::kDomManipulation, "set up embed",
                              [self = script::Root(this), link = link_] {
                                if (link == self->link_) self->Fetch();
                              });
  }

  PluginLink::Client& AsClient() { return *this; }

  void Fetch() {
    const std::optional<net::Url> url = document().ResolveUrl(GetAttribute("src"_atom));
    if (!url) return Fail(GetAttribute("src"_atom) + " is not a valid URL");
    web::LoadResource(
        window(),
        {.url = *url, .destination = net::Destination::kScript, .initiator_type = "embed"},
        [self = script::Root(this), link = link_](const web::Resource& script) {
          if (link == self->link_) self->Start(script);
        });
  }

  void Start(const web::Resource& script) {
    if (!script.ok()) return Fail(script.Failure());
    if (page().count == kMostPlugins)
      return Fail(base::StrCat("a page may run ", kMostPlugins, " at once"));
    ++page().count;
    state_ = State::kStarting;
    proto::StartPlugin start;
    start.set_script_url(script.url.href());
    start.set_script(script.Text());
    start.set_page_url(window().url());
    start.set_time_origin(base::ToWire(window().time_origin()));
    start.set_width(ReadSide("width"_atom, kDefaultWidth));
    start.set_height(ReadSide("height"_atom, kDefaultHeight));
    web::AgentCluster& agents = window().services().agents;
    start.set_agent(agents.page_agent_number + ++agents.workers_started);
    link_->Start(std::move(start));
  }

  int ReadSide(dom::Atom name, int otherwise) const {
    const std::string& text = GetAttribute(name);
    const int side = text.ends_with('%') ? 0 : html::ParseInteger(text).value_or(0);
    return side > 0 ? std::min<int>(side, proto::TileUpload::MAX_PLUGIN_SIDE) : otherwise;
  }

  void Stop() {
    if (state_ == State::kStarting || state_ == State::kRunning) --page().count;
    if (link_) std::exchange(link_, nullptr)->Close();
    Become(State::kNone);
  }

  void Become(State state) {
    const State before = std::exchange(state_, state);
    if (before != State::kFetching && before != State::kStarting) return;
    html::DocumentLoader::Of(window()).StopDelayingLoadEvent();
    html::DocumentLoader::Of(window()).AdvanceSoon();
  }

  void Fail(const std::string& why) {
    Stop();
    window().Warn("The plugin could not be started: " + why);
    Fire("error");
  }

  void DidStart(base::ProcessId process) override {
    if (state_ != State::kStarting) return;
    Become(State::kRunning);
    paint::EmbedPlugin(*this, process);
    Fire("load");
  }

  void DidReceive(const std::string& message) override {
    web::FireMessage(*this, script::Serialized(std::make_shared<WireMessage>(message)));
  }

  void DidDie() override {
    Stop();
    paint::EmbedPlugin(*this, 0);
    Fire("crash");
  }

  void PostMessage(const Value& value) {
    proto::PageToPlugin message;
    message.set_message(WireMessage::Encode(value));
    if (link_) link_->Send("message to plugin", std::move(message));
  }

  // The main thread does nothing else until the plugin answers: no task, no input and no frame.
  Value Call(const std::optional<Value>& argument) {
    // First, since a getter may remove this element.
    std::string bytes = WireMessage::Encode(argument.value_or(Value()));
    if (state_ == State::kNone) throw NotRunning("No plugin is running.");
    if (state_ == State::kFetching) throw NotRunning("The plugin has not loaded yet.");
    const trace::Slice slice(trace::Category::kStep, "wait for plugin");
    const std::optional<proto::PluginToPage> answer = link_->Call(std::move(bytes));
    if (!answer) throw NotRunning("The plugin has crashed.");
    if (!answer->has_result()) throw script::DomException("OperationError", answer->failure());
    return WireMessage(answer->result()).Deserialize().value;
  }

  static script::Exception NotRunning(std::string_view why) {
    return script::DomException("InvalidStateError", why);
  }

  State state_ = State::kNone;
  std::shared_ptr<PluginLink> link_;  // Null in State::kNone.
};

const script::Interface<EmbedElement> EmbedElement::kInterface("HTMLEmbedElement",
                                                               &HtmlElement::kInterface, Declare);

}  // namespace

void Install(dom::Window& window, Switchboard& switchboard) {
  window.Attach<PagePlugins>(switchboard);
  script::Expose(EmbedElement::kInterface);
  window.RegisterElement("embed"_atom, dom::MakeElement<EmbedElement>);
}

}  // namespace plugins
