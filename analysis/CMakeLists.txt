# Static, as loading one more shared library would slow every start.
find_library(UTF8PROC libutf8proc.a REQUIRED)

browsersim_library(analysis LINK base ${UTF8PROC})
