browsersim_library(net LINK base icu)
