browsersim_library(plugin LINK renderer)
