pkg_check_modules(PIXMAN REQUIRED IMPORTED_TARGET GLOBAL pixman-1)
pkg_check_modules(PNG REQUIRED IMPORTED_TARGET GLOBAL libpng)

browsersim_library(gpu LINK base PkgConfig::PIXMAN PkgConfig::PNG TEST_LINK base_simulated)
