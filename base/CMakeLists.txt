browsersim_library(base LINK proto)
