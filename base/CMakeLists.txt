browsersim_library(base LINK proto)
browsersim_library(base_simulated FOLDER simulated LINK base)
find_library(SECCOMP libseccomp.a REQUIRED)
browsersim_library(base_real FOLDER real LINK base ${SECCOMP})
