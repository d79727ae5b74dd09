#pragma once

// The one table of longhand properties. ComputedStyle's fields and accessors, PropertyId, parsing,
// inheritance, getComputedStyle, comparison and interpolation all come from it.
//
//   X(group, id, accessor, computed type, what a change needs, grammar, initial value)
//
// The CSS name comes from the id. The grammar is in the standards' value definition syntax (see
// properties/grammar.h); "" stands for the keywords of the computed type. The initial value is the
// inside of a braced initialiser, so an empty one is zero, an empty list or an enum's first.
//
// Properties that tend to be set together form a group, which styles share until one differs.

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses)

#define CSS_INHERITED_GROUPS(G)                \
  G(FontGroup, font, CSS_FONT_PROPERTIES)      \
  G(TextGroup, text, CSS_TEXT_PROPERTIES)      \
  G(RareInheritedGroup, rare_inherited, CSS_RARE_INHERITED_PROPERTIES)

#define CSS_RESET_GROUPS(G)                                 \
  G(BoxGroup, box, CSS_BOX_PROPERTIES)                      \
  G(SizeGroup, size, CSS_SIZE_PROPERTIES)                   \
  G(InsetGroup, inset, CSS_INSET_PROPERTIES)                \
  G(SpacingGroup, spacing, CSS_SPACING_PROPERTIES)          \
  G(BorderGroup, border, CSS_BORDER_PROPERTIES)             \
  G(BackgroundGroup, background, CSS_BACKGROUND_PROPERTIES) \
  G(FlexGroup, flex, CSS_FLEX_PROPERTIES)                   \
  G(GridGroup, grid, CSS_GRID_PROPERTIES)                   \
  G(TransformGroup, transform, CSS_TRANSFORM_PROPERTIES)    \
  G(MotionGroup, motion, CSS_MOTION_PROPERTIES)             \
  G(RareGroup, rare, CSS_RARE_PROPERTIES)

#define CSS_GROUPS(G) CSS_INHERITED_GROUPS(G) CSS_RESET_GROUPS(G)

// The cascade applies properties in the order of this table, because `em` needs the font,
// and colours the scheme.
#define CSS_FONT_PROPERTIES(X, g)                                                                  \
  X(g, kFontFamily, font_family, List<FontFamily>, kLayout, "<font-families>",                     \
    FontFamily{"Times New Roman"})                                                                 \
  X(g, kFontSize, font_size_value, FontSize, kLayout,                                              \
    "<absolute-size> | larger | smaller | <length-percentage+>", )                                 \
  X(g, kFontWeight, font_weight, float, kLayout,                                                   \
    "normal | bold | bolder | lighter | <font-weight-number>", 400)                                \
  X(g, kWebkitLocale, language, std::string, kLayout, "auto | <string>", "auto")                   \
  X(g, kFontStyle, font_style, FontStyle, kLayout, "", )                                           \
  X(g, kFontVariantCaps, font_variant_caps, FontVariantCaps, kLayout, "", )

#define CSS_TEXT_PROPERTIES(X, g)                                                                  \
  X(g, kColorScheme, color_scheme, ColorScheme, kPaint, "normal | [[light || dark] && only?]", )   \
  X(g, kColor, color, Color, kPaint, "<color>", kBlack)                                            \
  X(g, kLineHeight, line_height, LineHeight, kLayout,                                              \
    "normal | <number+> | <length-percentage+>", )                                                 \
  X(g, kDirection, direction, Direction, kLayout, "", )                                            \
  X(g, kVisibility, visibility, Visibility, kPaint, "", )                                          \
  X(g, kPointerEvents, pointer_events, PointerEvents, kPaint, "", )                                \
  X(g, kTextAlign, text_align, TextAlign, kLayout, "", )                                           \
  X(g, kTextTransform, text_transform, TextTransform, kLayout, "", )                               \
  X(g, kWhiteSpaceCollapse, white_space_collapse, WhiteSpaceCollapse, kBoxes, "", )                \
  X(g, kTextWrapMode, text_wrap_mode, TextWrapMode, kLayout, "", )                                 \
  X(g, kWordBreak, word_break, WordBreak, kLayout, "", )                                           \
  X(g, kOverflowWrap, overflow_wrap, OverflowWrap, kLayout, "", )                                  \
  X(g, kLetterSpacing, letter_spacing, float, kLayout, "normal | <length>", )                      \
  X(g, kWordSpacing, word_spacing, float, kLayout, "normal | <length>", )

#define CSS_RARE_INHERITED_PROPERTIES(X, g)                                                        \
  X(g, kTextIndent, text_indent, Length, kLayout, "<length-percentage>", )                         \
  X(g, kTabSize, tab_size, int, kLayout, "<integer+>", 8)                                          \
  X(g, kTextShadow, text_shadow, List<Shadow>, kPaint, "none | <text-shadow>#", )                  \
  X(g, kTextUnderlineOffset, text_underline_offset, Length, kPaint, "auto | <length-percentage>",  \
    Length::Auto())                                                                                \
  X(g, kWebkitTextFillColor, text_fill_color, StyleColor, kPaint, "<color>", kCurrentColor)        \
  X(g, kListStyleType, list_style_type, ListStyleType, kBoxes, "<counter-style> | <string>", )     \
  X(g, kListStylePosition, list_style_position, ListStylePosition, kBoxes, "", )                   \
  X(g, kBorderCollapse, border_collapse, BorderCollapse, kLayout, "", )                            \
  X(g, kBorderSpacing, border_spacing, LengthPair, kLayout, "<spacing>", )                         \
  X(g, kCaptionSide, caption_side, CaptionSide, kLayout, "", )                                     \
  X(g, kCaretColor, caret_color, OptionalColor, kPaint, "auto | <color>", )                        \
  X(g, kAccentColor, accent_color, OptionalColor, kPaint, "auto | <color>", )                      \
  X(g, kFill, fill, OptionalColor, kPaint, "none | <color>", StyleColor{kBlack})                   \
  X(g, kStroke, stroke, OptionalColor, kPaint, "none | <color>", )                                 \
  X(g, kStrokeWidth, stroke_width, Length, kPaint,                                                 \
    "<number+> | <length-percentage+>", Length::Px(1))                                             \
  X(g, kFillOpacity, fill_opacity, float, kPaint, "<alpha>", 1)                                    \
  X(g, kStrokeOpacity, stroke_opacity, float, kPaint, "<alpha>", 1)                                \
  X(g, kFillRule, fill_rule, FillRule, kPaint, "", )                                               \
  X(g, kStrokeLinecap, stroke_linecap, StrokeLinecap, kPaint, "", )                                \
  X(g, kStrokeLinejoin, stroke_linejoin, StrokeLinejoin, kPaint, "", )                             \
  X(g, kStrokeDasharray, stroke_dasharray, List<Length>, kPaint, "none | <dashes>", )              \
  X(g, kStrokeDashoffset, stroke_dashoffset, Length, kPaint, "<number> | <length-percentage>", )   \
  X(g, kTextAnchor, text_anchor, TextAnchor, kPaint, "", )                                         \
  X(g, kDominantBaseline, dominant_baseline, DominantBaseline, kPaint, "", )                       \
  X(g, kImageRendering, image_rendering, ImageRendering, kPaint, "", )                             \
  X(g, kCursor, cursor, std::string, kNothing, "<cursor>", "auto")                                 \
  X(g, kUserSelect, user_select, UserSelect, kNothing, "", )

#define CSS_BOX_PROPERTIES(X, g)                                                                   \
  X(g, kDisplay, display, Display, kBoxes, "<display>", )                                          \
  X(g, kPosition, position, Position, kBoxes, "", )                                                \
  X(g, kFloat, floating, Float, kBoxes, "", )                                                      \
  X(g, kClear, clear, Clear, kLayout, "", )                                                        \
  X(g, kBoxSizing, box_sizing, BoxSizing, kLayout, "", )                                           \
  X(g, kOverflowX, overflow_x, Overflow, kLayout, "<overflow>", )                                  \
  X(g, kOverflowY, overflow_y, Overflow, kLayout, "<overflow>", )                                  \
  X(g, kZIndex, z_index, std::optional<int>, kPaint, "auto | <integer>", )                         \
  X(g, kOpacity, opacity, float, kComposite, "<alpha>", 1)                                         \
  X(g, kVerticalAlign, vertical_align, VerticalAlign, kLayout,                                     \
    "baseline | sub | super | text-top | text-bottom | middle | top | bottom"                      \
    "| <length-percentage>", )

#define CSS_SIZE_PROPERTIES(X, g)                                                                  \
  X(g, kWidth, width, Length, kLayout, "auto | <size>", Length::Auto())                            \
  X(g, kHeight, height, Length, kLayout, "auto | <size>", Length::Auto())                          \
  X(g, kMinWidth, min_width, Length, kLayout, "auto | <size>", Length::Auto())                     \
  X(g, kMinHeight, min_height, Length, kLayout, "auto | <size>", Length::Auto())                   \
  X(g, kMaxWidth, max_width, Length, kLayout, "none | <size>", Length::None())                     \
  X(g, kMaxHeight, max_height, Length, kLayout, "none | <size>", Length::None())                   \
  X(g, kAspectRatio, aspect_ratio, AspectRatio, kLayout, "auto || <ratio>", )

#define CSS_INSET_PROPERTIES(X, g)                                                                 \
  X(g, kTop, top, Length, kMove, "auto | <length-percentage>", Length::Auto())                     \
  X(g, kRight, right, Length, kMove, "auto | <length-percentage>", Length::Auto())                 \
  X(g, kBottom, bottom, Length, kMove, "auto | <length-percentage>", Length::Auto())               \
  X(g, kLeft, left, Length, kMove, "auto | <length-percentage>", Length::Auto())

#define CSS_SPACING_PROPERTIES(X, g)                                                               \
  X(g, kMarginTop, margin_top, Length, kLayout, "auto | <length-percentage>", )                    \
  X(g, kMarginRight, margin_right, Length, kLayout, "auto | <length-percentage>", )                \
  X(g, kMarginBottom, margin_bottom, Length, kLayout, "auto | <length-percentage>", )              \
  X(g, kMarginLeft, margin_left, Length, kLayout, "auto | <length-percentage>", )                  \
  X(g, kPaddingTop, padding_top, Length, kLayout, "<length-percentage+>", )                        \
  X(g, kPaddingRight, padding_right, Length, kLayout, "<length-percentage+>", )                    \
  X(g, kPaddingBottom, padding_bottom, Length, kLayout, "<length-percentage+>", )                  \
  X(g, kPaddingLeft, padding_left, Length, kLayout, "<length-percentage+>", )

// A declared width counts only if its side has a style: use ComputedStyle::border_widths().
#define CSS_BORDER_PROPERTIES(X, g)                                                                \
  X(g, kBorderTopWidth, declared_border_top_width, float, kLayout, "<line-width>", 3)              \
  X(g, kBorderRightWidth, declared_border_right_width, float, kLayout, "<line-width>", 3)          \
  X(g, kBorderBottomWidth, declared_border_bottom_width, float, kLayout, "<line-width>", 3)        \
  X(g, kBorderLeftWidth, declared_border_left_width, float, kLayout, "<line-width>", 3)            \
  X(g, kBorderTopStyle, border_top_style, BorderStyle, kLayout, "<line-style>", )                  \
  X(g, kBorderRightStyle, border_right_style, BorderStyle, kLayout, "<line-style>", )              \
  X(g, kBorderBottomStyle, border_bottom_style, BorderStyle, kLayout, "<line-style>", )            \
  X(g, kBorderLeftStyle, border_left_style, BorderStyle, kLayout, "<line-style>", )                \
  X(g, kBorderTopColor, border_top_color, StyleColor, kPaint, "<color>", kCurrentColor)            \
  X(g, kBorderRightColor, border_right_color, StyleColor, kPaint, "<color>", kCurrentColor)        \
  X(g, kBorderBottomColor, border_bottom_color, StyleColor, kPaint, "<color>", kCurrentColor)      \
  X(g, kBorderLeftColor, border_left_color, StyleColor, kPaint, "<color>", kCurrentColor)          \
  X(g, kBorderTopLeftRadius, border_top_left_radius, LengthPair, kPaint, "<radius>", )             \
  X(g, kBorderTopRightRadius, border_top_right_radius, LengthPair, kPaint, "<radius>", )           \
  X(g, kBorderBottomRightRadius, border_bottom_right_radius, LengthPair, kPaint, "<radius>", )     \
  X(g, kBorderBottomLeftRadius, border_bottom_left_radius, LengthPair, kPaint, "<radius>", )

// There is a layer for each image, the top one first. Read the other lists with Cyclic(layer).
#define CSS_BACKGROUND_PROPERTIES(X, g)                                                            \
  X(g, kBackgroundColor, background_color, StyleColor, kPaint, "<color>", )                        \
  X(g, kBackgroundImage, background_image, List<Image>, kPaint, "[none | <image>]#", Image())      \
  X(g, kBackgroundPositionX, background_position_x, List<Length>, kPaint, "<position-x>#",         \
    Length::Percent(0))                                                                            \
  X(g, kBackgroundPositionY, background_position_y, List<Length>, kPaint, "<position-y>#",         \
    Length::Percent(0))                                                                            \
  X(g, kBackgroundSize, background_size, List<BackgroundSize>, kPaint, "<bg-size>#",               \
    BackgroundSize())                                                                              \
  X(g, kBackgroundRepeat, background_repeat, List<BackgroundRepeat>, kPaint, "<repeat-style>#",    \
    BackgroundRepeat())                                                                            \
  X(g, kBackgroundAttachment, background_attachment, List<BackgroundAttachment>, kPaint,           \
    "[scroll | fixed | local]#", BackgroundAttachment::kScroll)                                    \
  X(g, kBackgroundOrigin, background_origin, List<BackgroundBox>, kPaint, "<visual-box>#",         \
    BackgroundBox::kPaddingBox)                                                                    \
  X(g, kBackgroundClip, background_clip, List<BackgroundBox>, kPaint, "[<visual-box> | text]#",    \
    BackgroundBox::kBorderBox)                                                                     \
  X(g, kBoxShadow, box_shadow, List<Shadow>, kPaint, "none | <box-shadow>#", )

#define CSS_FLEX_PROPERTIES(X, g)                                                                  \
  X(g, kFlexDirection, flex_direction, FlexDirection, kLayout, "", )                               \
  X(g, kFlexWrap, flex_wrap, FlexWrap, kLayout, "", )                                              \
  X(g, kFlexGrow, flex_grow, float, kLayout, "<number+>", )                                        \
  X(g, kFlexShrink, flex_shrink, float, kLayout, "<number+>", 1)                                   \
  X(g, kFlexBasis, flex_basis, Length, kLayout, "auto | content | <size>", Length::Auto())         \
  X(g, kOrder, order, int, kLayout, "<integer>", )                                                 \
  X(g, kAlignContent, align_content, Align, kLayout, "<baseline> | <content-alignment>", )         \
  X(g, kJustifyContent, justify_content, Align, kLayout, "left | right | <content-alignment>", )   \
  X(g, kAlignItems, align_items, Align, kLayout, "<self-alignment>", )                             \
  X(g, kJustifyItems, justify_items, Align, kLayout, "left | right | <self-alignment>", )          \
  X(g, kAlignSelf, align_self, Align, kLayout, "auto | <self-alignment>", Align::kAuto)            \
  X(g, kJustifySelf, justify_self, Align, kLayout, "auto | left | right | <self-alignment>",       \
    Align::kAuto)                                                                                  \
  X(g, kRowGap, row_gap, Length, kLayout, "normal | <length-percentage+>", Length::Normal())       \
  X(g, kColumnGap, column_gap, Length, kLayout, "normal | <length-percentage+>", Length::Normal())

#define CSS_GRID_PROPERTIES(X, g)                                                                  \
  X(g, kGridTemplateColumns, grid_template_columns, GridTemplate, kLayout,                         \
    "none | <track-list>", )                                                                       \
  X(g, kGridTemplateRows, grid_template_rows, GridTemplate, kLayout, "none | <track-list>", )      \
  X(g, kGridTemplateAreas, grid_template_areas, GridAreas, kLayout, "none | <grid-areas>", )       \
  X(g, kGridAutoColumns, grid_auto_columns, List<TrackSize>, kLayout,                              \
    "<track-size>+", TrackSize())                                                                  \
  X(g, kGridAutoRows, grid_auto_rows, List<TrackSize>, kLayout, "<track-size>+", TrackSize())      \
  X(g, kGridAutoFlow, grid_auto_flow, GridAutoFlow, kLayout, "<auto-flow>", )                      \
  X(g, kGridRowStart, grid_row_start, GridLine, kLayout, "<grid-line>", )                          \
  X(g, kGridRowEnd, grid_row_end, GridLine, kLayout, "<grid-line>", )                              \
  X(g, kGridColumnStart, grid_column_start, GridLine, kLayout, "<grid-line>", )                    \
  X(g, kGridColumnEnd, grid_column_end, GridLine, kLayout, "<grid-line>", )

// ComputedStyle::TransformMatrix puts these together.
#define CSS_TRANSFORM_PROPERTIES(X, g)                                                             \
  X(g, kTransform, transform, TransformList, kComposite, "none | <transform-function>+", )         \
  X(g, kTranslate, translate, TransformList, kComposite,                                           \
    "none | <translation>", )                                                                      \
  X(g, kRotate, rotate, TransformList, kComposite,                                                 \
    "none | [x | y | z | <number>{3}]? && <angle>", )                                              \
  X(g, kScale, scale, TransformList, kComposite, "none | <scaling>", )                             \
  X(g, kTransformOrigin, transform_origin, LengthPair, kComposite, "<position> <length>?",         \
    Length::Percent(50), Length::Percent(50))

// Times are in seconds. The name lists decide how many there are; read the rest with Cyclic(i).
#define CSS_MOTION_PROPERTIES(X, g)                                                                \
  X(g, kTransitionProperty, transition_property, List<std::string>, kNothing,                      \
    "none | <custom-ident>#", std::string("all"))                                                  \
  X(g, kTransitionDuration, transition_duration, List<double>, kNothing, "<time+>#", 0.0)          \
  X(g, kTransitionTimingFunction, transition_timing_function, List<TimingFunction>, kNothing,      \
    "<easing-function>#", TimingFunction::Ease())                                                  \
  X(g, kTransitionDelay, transition_delay, List<double>, kNothing, "<time>#", 0.0)                 \
  X(g, kTransitionBehavior, transition_behavior, List<std::string>, kNothing,                      \
    "[normal | allow-discrete]#", std::string("normal"))                                           \
  X(g, kAnimationName, animation_name, List<std::string>, kNothing,                                \
    "[none | <custom-ident> | <string>]#", std::string("none"))                                    \
  X(g, kAnimationDuration, animation_duration, List<double>, kNothing, "[auto | <time+>]#", 0.0)   \
  X(g, kAnimationTimingFunction, animation_timing_function, List<TimingFunction>, kNothing,        \
    "<easing-function>#", TimingFunction::Ease())                                                  \
  X(g, kAnimationDelay, animation_delay, List<double>, kNothing, "<time>#", 0.0)                   \
  X(g, kAnimationIterationCount, animation_iteration_count, List<double>, kNothing,                \
    "[infinite | <number+>]#", 1.0)                                                                \
  X(g, kAnimationDirection, animation_direction, List<PlaybackDirection>, kNothing,                \
    "[normal | reverse | alternate | alternate-reverse]#", PlaybackDirection::kNormal)             \
  X(g, kAnimationFillMode, animation_fill_mode, List<FillMode>, kNothing,                          \
    "[none | forwards | backwards | both]#", FillMode::kNone)                                      \
  X(g, kAnimationPlayState, animation_play_state, List<PlayState>, kNothing,                       \
    "[running | paused]#",                                                                         \
    PlayState::kRunning)

#define CSS_RARE_PROPERTIES(X, g)                                                                  \
  X(g, kContent, content, Content, kBoxes, "normal | none | <content-item>+ [/ <string>]?", )      \
  X(g, kCounterReset, counter_reset, List<CounterChange>, kBoxes, "none | <counter-from-0>+", )    \
  X(g, kCounterIncrement, counter_increment, List<CounterChange>, kBoxes,                          \
    "none | <counter-by-1>+", )                                                                    \
  X(g, kCounterSet, counter_set, List<CounterChange>, kBoxes, "none | <counter-from-0>+", )        \
  X(g, kTableLayout, table_layout, TableLayout, kLayout, "", )                                     \
  X(g, kTextOverflow, text_overflow, TextOverflow, kLayout, "", )                                  \
  X(g, kWebkitLineClamp, line_clamp, std::optional<int>, kLayout, "none | <positive-integer>", )   \
  X(g, kWebkitBoxOrient, box_orient, BoxOrient, kLayout, "", )                                     \
  X(g, kTextDecorationLine, text_decoration_line, TextDecorationLine, kPaint,                      \
    "none | [underline || overline || line-through]", )                                            \
  X(g, kTextDecorationThickness, text_decoration_thickness, Length, kPaint,                        \
    "auto | <length-percentage>", Length::Auto())                                                  \
  X(g, kTextDecorationStyle, text_decoration_style, TextDecorationStyle, kPaint, "", )             \
  X(g, kTextDecorationColor, text_decoration_color, StyleColor, kPaint, "<color>", kCurrentColor)  \
  X(g, kOutlineColor, outline_color, StyleColor, kPaint, "<color>", kCurrentColor)                 \
  X(g, kOutlineStyle, outline_style, BorderStyle, kPaint, "<outline-style>", )                     \
  X(g, kOutlineWidth, outline_width, float, kPaint, "<line-width>", 3)                             \
  X(g, kOutlineOffset, outline_offset, float, kPaint, "<length>", )                                \
  X(g, kObjectFit, object_fit, ObjectFit, kPaint, "", )                                            \
  X(g, kObjectPosition, object_position, LengthPair, kPaint, "<position>",                         \
    Length::Percent(50), Length::Percent(50))                                                      \
  X(g, kFilter, filter, List<Filter>, kPaint, "none | <filter-function>+", )                       \
  X(g, kIsolation, isolation, Isolation, kPaint, "", )                                             \
  X(g, kBackfaceVisibility, backface_visibility, BackfaceVisibility, kPaint, "", )                 \
  X(g, kTransformStyle, transform_style, TransformStyle, kPaint, "", )                             \
  X(g, kTransformBox, transform_box, TransformBox, kPaint, "", )                                   \
  X(g, kWillChange, will_change, List<std::string>, kLayout, "auto | <custom-ident>#", )           \
  X(g, kAppearance, appearance, Appearance, kLayout, "", )                                         \
  X(g, kScrollBehavior, scroll_behavior, ScrollBehavior, kNothing, "", )                           \
  X(g, kScrollMarginTop, scroll_margin_top, float, kNothing, "<length>", )                         \
  X(g, kScrollMarginRight, scroll_margin_right, float, kNothing, "<length>", )                     \
  X(g, kScrollMarginBottom, scroll_margin_bottom, float, kNothing, "<length>", )                   \
  X(g, kScrollMarginLeft, scroll_margin_left, float, kNothing, "<length>", )                       \
  X(g, kScrollPaddingTop, scroll_padding_top, Length, kNothing,                                    \
    "auto | <length-percentage+>", Length::Auto())                                                 \
  X(g, kScrollPaddingRight, scroll_padding_right, Length, kNothing,                                \
    "auto | <length-percentage+>", Length::Auto())                                                 \
  X(g, kScrollPaddingBottom, scroll_padding_bottom, Length, kNothing,                              \
    "auto | <length-percentage+>", Length::Auto())                                                 \
  X(g, kScrollPaddingLeft, scroll_padding_left, Length, kNothing,                                  \
    "auto | <length-percentage+>", Length::Auto())                                                 \
  X(g, kScrollbarWidth, scrollbar_width, ScrollbarWidth, kLayout, "", )                            \
  X(g, kOverscrollBehaviorX, overscroll_behavior_x, OverscrollBehavior, kPaint, "", )              \
  X(g, kOverscrollBehaviorY, overscroll_behavior_y, OverscrollBehavior, kPaint, "", )

// NOLINTEND(bugprone-macro-parentheses)
// clang-format on
