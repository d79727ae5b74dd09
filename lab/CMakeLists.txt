browsersim_library(lab LINK analysis base_simulated)
browsersim_embed(lab lab .)
