browsersim_library(script LINK base PkgConfig::MOZJS)
