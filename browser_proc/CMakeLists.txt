browsersim_library(browser LINK base TEST_LINK base_simulated)
