#include "renderer_proc/css/rules/default_sheet.h"

namespace css {
namespace {

// Nearly every selector ends in a type or an attribute, so that few are tried on any one element.
constexpr std::string_view kDefaultSheet = R"css(
html, body, div, address, article, aside, blockquote, center, dd, details, dialog, dir, dl, dt,
fieldset, figcaption, figure, footer, form, h1, h2, h3, h4, h5, h6, header, hgroup, hr, legend,
listing, main, menu, nav, ol, optgroup, option, p, plaintext, pre, search, section, summary, ul, xmp
  { display: block }
area, base, datalist, head, link, meta, noembed, noframes, param, rp, script, style, template,
title, [hidden], [popover]:not(:popover-open, dialog[open]),
dialog:not([open], :popover-open), audio:not([controls]) { display: none }
input[type=hidden], noscript { display: none !important }
slot { display: contents }
html { color: canvastext }
body { margin: 8px }

p, dl, dir, menu, ol, ul, listing, plaintext, pre, xmp { margin: 1em 0 }
blockquote, figure { margin: 1em 40px }
h1 { margin: 0.67em 0; font-size: 2em }
h2 { margin: 0.83em 0; font-size: 1.5em }
h3 { margin: 1em 0; font-size: 1.17em }
h4 { margin: 1.33em 0 }
h5 { margin: 1.67em 0; font-size: 0.83em }
h6 { margin: 2.33em 0; font-size: 0.67em }
h1, h2, h3, h4, h5, h6, th { font-weight: bold }
hr { margin: 0.5em auto; border: 1px inset; color: gray; overflow: hidden }
center, caption { text-align: -webkit-center }

b, strong, optgroup { font-weight: bolder }
address, cite, dfn, em, i, var { font-style: italic }
code, kbd, samp, tt, listing, plaintext, pre, xmp { font-family: monospace }
listing, plaintext, pre, xmp { white-space: pre }
big { font-size: larger }
small, sub, sup { font-size: smaller }
sub { vertical-align: sub }
sup { vertical-align: super }
ins, u { text-decoration: underline }
del, s, strike { text-decoration: line-through }
abbr[title], acronym[title] { text-decoration: underline dotted }
mark { background-color: mark; color: marktext }
nobr, td[nowrap], th[nowrap] { white-space: nowrap }
q::before { content: open-quote }
q::after { content: close-quote }
a[href] { color: linktext; text-decoration: underline; cursor: pointer }
a[href]:active { color: activetext }
[dir=ltr] { direction: ltr }
[dir=rtl] { direction: rtl }
[contenteditable] { overflow-wrap: break-word }

li { display: list-item }
dd { margin-inline-start: 40px }
dir, menu, ol, ul { padding-inline-start: 40px; list-style-type: disc }
ol { list-style-type: decimal }
ul ul, ul ol, ol ul, ol ol { margin-block: 0 }
ul ul, ol ul { list-style-type: circle }
:is(ul, ol) :is(ul, ol) ul { list-style-type: square }

table { display: table; box-sizing: border-box; border-collapse: separate; border-spacing: 2px;
  text-indent: 0 }
caption { display: table-caption }
colgroup { display: table-column-group }
col { display: table-column }
thead { display: table-header-group }
tbody { display: table-row-group }
tfoot { display: table-footer-group }
thead, tbody, tfoot { vertical-align: middle; border-color: inherit }
tr { display: table-row; vertical-align: inherit; border-color: inherit }
table > tr { vertical-align: middle }
td, th { display: table-cell; padding: 1px; vertical-align: inherit }

img, canvas, video, iframe, embed { overflow: clip }
svg { overflow: hidden }
video { object-fit: contain }
iframe { border: 2px inset }

:focus-visible { outline: 1px auto #101010 }
a[href]:focus-visible { outline-offset: 1px }
label { cursor: default }
fieldset { margin: 0 2px; padding: 0.35em 0.75em 0.625em; border: 2px groove #efefef;
  min-width: min-content }
legend { padding: 0 2px }
input, textarea, select, button { display: inline-block; font: 13.333334px Arial; color: fieldtext;
  letter-spacing: normal; word-spacing: normal; text-transform: none; text-indent: 0;
  text-shadow: none; text-align: start; appearance: auto; cursor: default }
input { padding: 1px 2px; border: 2px inset #767676; background-color: field; overflow: clip;
  cursor: text }
textarea { padding: 2px; border: 1px solid #767676; background-color: field; overflow: auto;
  font-family: monospace; white-space: pre-wrap; overflow-wrap: break-word; cursor: text }
button, input:is([type=button], [type=submit], [type=reset]) { box-sizing: border-box;
  padding: 1px 6px; border: 2px outset buttonborder; background-color: buttonface;
  color: buttontext; text-align: center; cursor: default }
input:is([type=button], [type=submit], [type=reset]) { white-space: pre; user-select: none }
input:is([type=checkbox], [type=radio], [type=range], [type=file], [type=image], [type=hidden]) {
  padding: 0; border: initial; background-color: initial; cursor: default }
input:is([type=checkbox], [type=radio]) { box-sizing: border-box; margin: 3px 3px 3px 4px;
  overflow: visible; outline-offset: 2px }
input[type=radio] { margin: 3px 3px 0 5px; border-radius: 50% }
input[type=range] { margin: 2px; color: #9d968e; background-color: field; overflow: visible }
input:is([type=date], [type=time], [type=datetime-local], [type=month], [type=week]) {
  padding: 0 0 0 1px; font-family: monospace }
input[type=search] { box-sizing: border-box }
input[type=color] { box-sizing: border-box; width: 50px; height: 27px; border: 1px solid;
  background-color: buttonface; cursor: default }
input::placeholder, textarea::placeholder { display: block; color: #757575; overflow: hidden }
select { box-sizing: border-box; border: 1px solid #767676; background-color: buttonface;
  white-space: pre; overflow: clip; align-items: center }
select[multiple], select[size]:not([size="1"]) {
  background-color: field; border-radius: 2px; vertical-align: text-bottom;
  white-space: nowrap; overflow: hidden scroll; align-items: flex-start }
option { min-height: 1.2em; padding: 0 2px 1px; font-weight: normal; white-space: nowrap }
select:is([multiple], [size]:not([size="1"])) option:checked {
  background-color: light-dark(#cecece, #545454) }
input:disabled, textarea:disabled, button:disabled, select:disabled {
  border-color: rgb(118 118 118 / 0.3); cursor: default }
input:disabled, textarea:disabled, button:disabled { color: #545454;
  background-color: rgb(239 239 239 / 0.3) }
button:disabled, input:disabled:is([type=button], [type=submit], [type=reset]) {
  color: rgb(16 16 16 / 0.3) }
select:disabled { color: graytext; opacity: 0.7 }
meter, progress { display: inline-block; box-sizing: border-box; width: 10em; height: 1em;
  vertical-align: -0.2em; appearance: auto }
meter { width: 5em }

details > summary:first-of-type { display: list-item; list-style: inside disclosure-closed;
  counter-increment: list-item 0 }
details:not([open]) > :not(summary:first-of-type) { display: none !important }
details[open] > summary:first-of-type { list-style-type: disclosure-open }
dialog { position: absolute; inset-inline: 0; width: fit-content; height: fit-content; margin: auto;
  padding: 1em; border: solid; background-color: canvas; color: canvastext }
[popover] { position: fixed; inset: 0; width: fit-content; height: fit-content; margin: auto;
  padding: .25em; border: solid; overflow: auto; background-color: canvas; color: canvastext }
dialog:modal { position: fixed; inset-block: 0; overflow: auto;
  max-width: calc(100% - 2em - 6px); max-height: calc(100% - 2em - 6px) }
)css";

constexpr std::string_view kQuirksSheet = R"css(
form { margin-bottom: 1em }
table { font-size: medium; font-style: normal; font-weight: normal; line-height: normal;
  white-space: normal; text-align: start }
input, textarea { box-sizing: border-box }
)css";

}  // namespace

const Rules& DefaultSheet() {
  static const auto* const rules = new Rules(ParseStyleSheet(kDefaultSheet, {}));
  return *rules;
}

const Rules& QuirksSheet() {
  static const auto* const rules = new Rules(ParseStyleSheet(kQuirksSheet, {}));
  return *rules;
}

}  // namespace css
