browsersim_library(browser LINK base net ${SQLITE} TEST_LINK base_simulated)
