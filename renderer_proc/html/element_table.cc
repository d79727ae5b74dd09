#include "renderer_proc/html/element_table.h"

#include "base/strings.h"
#include "renderer_proc/dom/realm_state.h"
#include "renderer_proc/dom/slots.h"
#include "renderer_proc/html/reflect.h"
#include "script/bindings.h"

namespace html {
namespace {

using dom::HtmlElement;
using dom::SvgElement;

template <dom::AtomLiteral kList>
void Reflects(script::Members& members) {
  Reflect(members, kList.text);
}

void DeclareSlot(script::Members& members) {
  Reflect(members, "name");
  for (const bool only_elements : {false, true}) {
    members.Method(only_elements ? "assignedElements" : "assignedNodes",
                   [only_elements](HtmlElement& self, const script::Dictionary& options) {
                     bool flatten = false;
                     options.Read("flatten", flatten);
                     std::vector<dom::Node*> nodes = dom::AssignedNodes(self, flatten);
                     if (only_elements) std::erase_if(nodes, std::not_fn(&dom::Node::is_element));
                     return nodes;
                   });
  }
}

template <typename Base>
struct Row {
  constexpr Row(const char* names, const char* interface_name,
                void (*declare)(script::Members&) = nullptr,
                const script::InterfaceBase* parent = &Base::kInterface)
      : names(names), interface(interface_name, parent, declare) {}

  const char* names;
  script::Interface<Base> interface;
};

// Simplified: media elements play nothing, and frames hold no page.
constexpr script::Interface<HtmlElement> kMedia(
    "HTMLMediaElement", &HtmlElement::kInterface,
    Reflects<"src:url autoplay:bool loop:bool controls:bool defaultMuted=muted:bool preload">);

// clang-format off
constexpr auto kHtmlRows = std::to_array<Row<HtmlElement>>({
    {"html", "HTMLHtmlElement", Reflects<"version">},
    {"head", "HTMLHeadElement"},
    {"meta", "HTMLMetaElement", Reflects<"name httpEquiv=http-equiv content media">},
    {"div", "HTMLDivElement", Reflects<"align">},
    {"span", "HTMLSpanElement"},
    {"p", "HTMLParagraphElement", Reflects<"align">},
    {"h1 h2 h3 h4 h5 h6", "HTMLHeadingElement", Reflects<"align">},
    {"br", "HTMLBRElement", Reflects<"clear">},
    {"hr", "HTMLHRElement", Reflects<"align color noShade:bool size width">},
    {"pre listing xmp", "HTMLPreElement"},
    {"blockquote q", "HTMLQuoteElement", Reflects<"cite:url">},
    {"ol", "HTMLOListElement", Reflects<"reversed:bool start:long(1) type">},
    {"ul", "HTMLUListElement", Reflects<"type">},
    {"menu", "HTMLMenuElement"},
    {"li", "HTMLLIElement", Reflects<"value:long type">},
    {"dl", "HTMLDListElement"},
    {"data", "HTMLDataElement", Reflects<"value">},
    {"time", "HTMLTimeElement", Reflects<"dateTime">},
    {"ins del", "HTMLModElement", Reflects<"cite:url dateTime">},
    {"font", "HTMLFontElement", Reflects<"color face size">},
    {"caption", "HTMLTableCaptionElement", Reflects<"align">},
    {"col colgroup", "HTMLTableColElement", Reflects<"span:unsigned(1) align width">},
    {"map", "HTMLMapElement", Reflects<"name">},
    {"datalist", "HTMLDataListElement"},
    {"slot", "HTMLSlotElement", DeclareSlot},
    {"picture", "HTMLPictureElement"},
    {"source", "HTMLSourceElement", Reflects<"src:url type srcset sizes media">},
    {"track", "HTMLTrackElement", Reflects<"src:url srclang label default:bool">},
    {"audio", "HTMLAudioElement", nullptr, &kMedia},
    {"video", "HTMLVideoElement", Reflects<"width:unsigned height:unsigned poster:url playsInline:bool">, &kMedia},
    {"iframe", "HTMLIFrameElement", Reflects<"src:url srcdoc name width height allow allowFullscreen:bool sandbox:tokens">},
    {"object", "HTMLObjectElement", Reflects<"data:url type name width height">},
    {"param", "HTMLParamElement", Reflects<"name value">},
    {"frameset", "HTMLFrameSetElement", Reflects<"cols rows">},
    {"frame", "HTMLFrameElement", Reflects<"name src:url">},
    {"marquee", "HTMLMarqueeElement"},
    {"dir", "HTMLDirectoryElement"},
});
// clang-format on

constexpr std::string_view kWithoutOwnInterface =
    "abbr acronym address article aside b basefont bdi bdo big center cite code dd dfn dt em "
    "figcaption figure footer header hgroup i kbd main mark nav nobr noembed noframes noscript "
    "plaintext rb rp rt rtc ruby s samp search section small strike strong sub summary sup tt u "
    "var "
    "wbr";

// Simplified: SVG elements have their interfaces, but none of those interfaces' members.
constexpr script::Interface<SvgElement> kGraphics("SVGGraphicsElement", &SvgElement::kInterface);
constexpr script::Interface<SvgElement> kGeometry("SVGGeometryElement", &kGraphics);

constexpr auto kSvgRows = std::to_array<Row<SvgElement>>({
    {"svg", "SVGSVGElement", nullptr, &kGraphics},
    {"g", "SVGGElement", nullptr, &kGraphics},
    {"a", "SVGAElement", nullptr, &kGraphics},
    {"defs", "SVGDefsElement", nullptr, &kGraphics},
    {"use", "SVGUseElement", nullptr, &kGraphics},
    {"image", "SVGImageElement", nullptr, &kGraphics},
    {"text", "SVGTextElement", nullptr, &kGraphics},
    {"tspan", "SVGTSpanElement", nullptr, &kGraphics},
    {"foreignObject", "SVGForeignObjectElement", nullptr, &kGraphics},
    {"path", "SVGPathElement", nullptr, &kGeometry},
    {"rect", "SVGRectElement", nullptr, &kGeometry},
    {"circle", "SVGCircleElement", nullptr, &kGeometry},
    {"ellipse", "SVGEllipseElement", nullptr, &kGeometry},
    {"line", "SVGLineElement", nullptr, &kGeometry},
    {"polyline", "SVGPolylineElement", nullptr, &kGeometry},
    {"polygon", "SVGPolygonElement", nullptr, &kGeometry},
    {"symbol", "SVGSymbolElement"},
    {"title", "SVGTitleElement"},
    {"clipPath", "SVGClipPathElement"},
    {"linearGradient", "SVGLinearGradientElement"},
    {"radialGradient", "SVGRadialGradientElement"},
    {"stop", "SVGStopElement"},
});

template <typename Base>
void Register(auto& makers, const script::Interface<Base>& interface, std::string_view names) {
  script::Expose(interface);
  for (const std::string_view name : base::SplitOnWhitespace(names)) {
    makers[dom::Atom(name)] = [&interface](const dom::ElementInit& init) -> dom::Element& {
      return script::NewAs<Base>(interface, init);
    };
  }
}

}  // namespace

const script::Interface<HtmlElement> kUnknownElementInterface("HTMLUnknownElement",
                                                              &HtmlElement::kInterface);

void InstallPlainElement(dom::Window& window, const script::Interface<HtmlElement>& interface,
                         std::string_view names) {
  Register(window.state().html_elements, interface, names);
}

void InstallPlainElements(dom::Window& window) {
  script::Expose(kUnknownElementInterface, kMedia, kGraphics, kGeometry);
  InstallPlainElement(window, HtmlElement::kInterface, kWithoutOwnInterface);
  for (const auto& [names, interface] : kHtmlRows) InstallPlainElement(window, interface, names);
  for (const auto& [names, interface] : kSvgRows) {
    Register(window.state().svg_elements, interface, names);
  }
}

}  // namespace html
