browsersim_library(renderer RECURSE LINK base script PkgConfig::GUMBO PkgConfig::TEXT)
