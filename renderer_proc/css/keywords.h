#pragma once

#include <cstdint>
#include <string_view>

// The values of the properties that take one keyword. The first of each is the initial value,
// unless the table of properties says otherwise.
namespace css {

// The CSS spelling comes from the enumerator: kInlineBlock is `inline-block`, and kWebkitCenter is
// `-webkit-center`.
#define CSS_KEYWORDS(Name, ...)              \
  enum class Name : uint8_t { __VA_ARGS__ }; \
  constexpr std::string_view EnumeratorsOf(Name) { return #__VA_ARGS__; }

// Boxes. A computed display is already blockified, and is never -webkit-box.
CSS_KEYWORDS(Display, kInline, kBlock, kInlineBlock, kFlowRoot, kListItem, kFlex, kInlineFlex,
             kGrid, kInlineGrid, kTable, kInlineTable, kTableRowGroup, kTableHeaderGroup,
             kTableFooterGroup, kTableRow, kTableCell, kTableColumnGroup, kTableColumn,
             kTableCaption, kContents, kNone, kWebkitBox)
CSS_KEYWORDS(Position, kStatic, kRelative, kAbsolute, kFixed, kSticky)
CSS_KEYWORDS(Float, kNone, kLeft, kRight)
CSS_KEYWORDS(Clear, kNone, kLeft, kRight, kBoth)
CSS_KEYWORDS(BoxSizing, kContentBox, kBorderBox)
CSS_KEYWORDS(Overflow, kVisible, kHidden, kClip, kScroll, kAuto)
CSS_KEYWORDS(Visibility, kVisible, kHidden, kCollapse)
CSS_KEYWORDS(ObjectFit, kFill, kContain, kCover, kNone, kScaleDown)
CSS_KEYWORDS(Isolation, kAuto, kIsolate)
CSS_KEYWORDS(BoxOrient, kHorizontal, kVertical)

// Flexbox and grid. All six alignment properties share one type.
CSS_KEYWORDS(FlexDirection, kRow, kRowReverse, kColumn, kColumnReverse)
CSS_KEYWORDS(FlexWrap, kNowrap, kWrap, kWrapReverse)
CSS_KEYWORDS(Align, kNormal, kAuto, kStretch, kStart, kEnd, kFlexStart, kFlexEnd, kSelfStart,
             kSelfEnd, kCenter, kLeft, kRight, kBaseline, kSpaceBetween, kSpaceAround, kSpaceEvenly)

// Tables and lists.
CSS_KEYWORDS(TableLayout, kAuto, kFixed)
CSS_KEYWORDS(BorderCollapse, kSeparate, kCollapse)
CSS_KEYWORDS(CaptionSide, kTop, kBottom)
CSS_KEYWORDS(ListStylePosition, kOutside, kInside)
CSS_KEYWORDS(CounterStyle, kDisc, kCircle, kSquare, kDecimal, kDecimalLeadingZero, kLowerAlpha,
             kUpperAlpha, kLowerLatin, kUpperLatin, kLowerRoman, kUpperRoman, kLowerGreek,
             kCjkDecimal, kDisclosureOpen, kDisclosureClosed, kNone)

// Borders and backgrounds. Only an outline can be `auto`.
CSS_KEYWORDS(BorderStyle, kNone, kHidden, kSolid, kDashed, kDotted, kDouble, kGroove, kRidge,
             kInset, kOutset, kAuto)
CSS_KEYWORDS(BackgroundBox, kBorderBox, kPaddingBox, kContentBox, kText)
CSS_KEYWORDS(BackgroundAttachment, kScroll, kFixed, kLocal)
CSS_KEYWORDS(Repeat, kRepeat, kNoRepeat, kSpace, kRound)
CSS_KEYWORDS(RadialExtent, kFarthestCorner, kFarthestSide, kClosestCorner, kClosestSide)
CSS_KEYWORDS(FilterKind, kBlur, kBrightness, kContrast, kGrayscale, kHueRotate, kInvert, kOpacity,
             kSaturate, kSepia, kDropShadow)
CSS_KEYWORDS(ImageRendering, kAuto, kPixelated, kCrispEdges)

// Transforms.
CSS_KEYWORDS(BackfaceVisibility, kVisible, kHidden)
CSS_KEYWORDS(TransformStyle, kFlat, kPreserve3d)
CSS_KEYWORDS(TransformBox, kViewBox, kFillBox)

// SVG.
CSS_KEYWORDS(FillRule, kNonzero, kEvenodd)
CSS_KEYWORDS(StrokeLinecap, kButt, kRound, kSquare)
CSS_KEYWORDS(StrokeLinejoin, kMiter, kRound, kBevel)
CSS_KEYWORDS(TextAnchor, kStart, kMiddle, kEnd)
CSS_KEYWORDS(DominantBaseline, kAuto, kAlphabetic, kMiddle, kCentral, kHanging)

// Text.
CSS_KEYWORDS(Direction, kLtr, kRtl)
CSS_KEYWORDS(FontStyle, kNormal, kItalic, kOblique)
CSS_KEYWORDS(FontVariantCaps, kNormal, kSmallCaps)
// The -webkit- values, which <center> and `align` give, also align child blocks.
CSS_KEYWORDS(TextAlign, kStart, kEnd, kLeft, kRight, kCenter, kJustify, kWebkitLeft, kWebkitRight,
             kWebkitCenter)
CSS_KEYWORDS(TextTransform, kNone, kCapitalize, kUppercase, kLowercase)
CSS_KEYWORDS(TextOverflow, kClip, kEllipsis)
CSS_KEYWORDS(TextDecorationStyle, kSolid, kDouble, kDotted, kDashed, kWavy)
CSS_KEYWORDS(WhiteSpaceCollapse, kCollapse, kPreserve, kPreserveBreaks, kBreakSpaces)
CSS_KEYWORDS(TextWrapMode, kWrap, kNowrap)
CSS_KEYWORDS(WordBreak, kNormal, kBreakAll, kKeepAll, kBreakWord)
CSS_KEYWORDS(OverflowWrap, kNormal, kBreakWord, kAnywhere)
CSS_KEYWORDS(VerticalAlignKeyword, kBaseline, kSub, kSuper, kTextTop, kTextBottom, kMiddle, kTop,
             kBottom)

// Interaction.
CSS_KEYWORDS(PointerEvents, kAuto, kNone, kAll)
CSS_KEYWORDS(Appearance, kNone, kAuto, kButton, kTextfield, kMenulistButton)
CSS_KEYWORDS(UserSelect, kAuto, kNone, kText, kAll)
CSS_KEYWORDS(ScrollBehavior, kAuto, kSmooth)
CSS_KEYWORDS(ScrollbarWidth, kAuto, kThin, kNone)
CSS_KEYWORDS(OverscrollBehavior, kAuto, kContain, kNone)

// Animations.
CSS_KEYWORDS(PlaybackDirection, kNormal, kReverse, kAlternate, kAlternateReverse)
CSS_KEYWORDS(FillMode, kNone, kForwards, kBackwards, kBoth)
CSS_KEYWORDS(PlayState, kRunning, kPaused)
CSS_KEYWORDS(StepPosition, kEnd, kStart, kJumpEnd, kJumpStart, kJumpNone, kJumpBoth)

// The pseudo-elements that have a style of their own.
CSS_KEYWORDS(Pseudo, kNone, kBefore, kAfter, kMarker, kPlaceholder)

}  // namespace css
