browsersim_library(script RECURSE LINK base PkgConfig::MOZJS)
