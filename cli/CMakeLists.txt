browsersim_library(cli LINK analysis base_real base_simulated browser lab net network viewer)

browsersim_program(browsersim main.cc cli)
target_compile_definitions(browsersim PRIVATE BROWSERSIM_VERSION="${PROJECT_VERSION}")

browsersim_program(browsersim-network network_main.cc network base_real)
browsersim_program(browsersim-gpu gpu_main.cc gpu base_real)
browsersim_program(browsersim-renderer renderer_main.cc renderer base_real)
browsersim_program(browsersim-plugin plugin_main.cc plugin base_real)
browsersim_program(browsersim-simulation simulation_main.cc cli renderer network gpu plugin)

# Loading the C++ library costs a process half a millisecond. The others load it for the engine.
foreach(program browsersim browsersim-network browsersim-gpu)
  target_link_options(${program} PRIVATE -static-libstdc++ -static-libgcc)
endforeach()
