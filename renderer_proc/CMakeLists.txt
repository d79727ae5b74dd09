browsersim_library(renderer RECURSE LINK base net script PkgConfig::GUMBO PkgConfig::EXPAT PkgConfig::TEXT
                   TEST_LINK base_simulated)
browsersim_embed(renderer node node/lib)
