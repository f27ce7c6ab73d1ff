# The compilers' command lines, and their stamps. Part of diecast.mk.

## What else shapes a compiler's output. Its version stands for its own headers. The toolkit's
## version is here because the files of a new tarball may be older than the build.

# $(call dc_settings_of,VARIABLES): NAME=VALUE for each that is set.
dc_settings_of = $(foreach dc_name,$1,$(if $(value $(dc_name)),$(dc_name)=$(value $(dc_name))))
dc_search_paths := $(call dc_settings_of,CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH COMPILER_PATH \
    GCC_EXEC_PREFIX)
dc_cc_identity := $(shell $(CC) -dumpmachine && $(CC) --version | head -n 1) $(dc_version) \
    $(dc_search_paths)
dc_linker_identity := $(dc_cc_identity) $(call dc_settings_of,LIBRARY_PATH LD_RUN_PATH)
dc_nvcc_environment := $(dc_search_paths) \
    $(call dc_settings_of,NVCC_PREPEND_FLAGS NVCC_APPEND_FLAGS NVCC_CCBIN)
dc_nvcc_identity := $(dc_nvcc_version) $(dc_version) $(dc_nvcc_environment)

dc_processor := $(firstword $(subst -, ,$(dc_cc_identity)))
dc_possible_isas := portable $(if $(filter x86_64,$(dc_processor)),avx2 avx512)

## Command lines

dc_toolkit_includes := -I$(dc_root)host/include -I$(dc_root)kernels/include
dc_includes := -I$(BUILD)/include $(dc_toolkit_includes)

# A user's folder, which comes later, may have files with the names of the toolkit's headers.
dc_toolkit_first := $(dc_toolkit_includes:-I%=-iquote %)
dc_common_cflags := -std=c11 -D_DEFAULT_SOURCE -O2 -fPIC -fvisibility=hidden \
    -Werror=implicit-function-declaration -Werror=implicit-int -Werror=return-type $(CPPFLAGS) \
    $(CFLAGS) $(dc_sanitizer_flags)
dc_cflags := $(dc_includes) $(dc_common_cflags)
dc_cc := $(CC) $(dc_toolkit_first) $(dc_cflags)
dc_cc_for_units := $(CC) $(dc_toolkit_first) -I$(dc_root)kernels/include/cpu $(dc_cflags)

# This depends on neither the manifests nor BUILD and BACKENDS, so projects can share its objects.
dc_compile_runtime := $(CC) -iquote $(dc_root)host/runtime $(dc_toolkit_first) \
    $(dc_toolkit_includes) $(dc_common_cflags) -UCUDA_API_PER_THREAD_DEFAULT_STREAM

dc_target_flags := -DDC_WITH_CUDA=$(if $(dc_with_cuda),1,0) -DDC_WITH_CPU=$(if $(dc_with_cpu),1,0)

# With -fwrapv, a manifest's expression that overflows gives a size for the runtime to judge. The
# binders only move arguments, so more than -Og would just triple the time to compile them. Each
# variant would repeat a manifest's error, so the first is the last.
dc_compile_family := $(dc_cc) $(dc_target_flags) -Og -fwrapv -Wfatal-errors \
    -iquote $(BUILD)/include -iquote . \
    -DDC_ARCHS='"$(call dc_with_commas,$(dc_archs))"' \
    -DDC_NVCC='"nvcc-$(patsubst V%,%,$(firstword $(filter V%,$(dc_nvcc_version))))"'

# A count that does not fit its type, such as 1 << 32, must not become another count.
dc_compile_cases := $(dc_cc) $(dc_target_flags) -O0 -fwrapv -iquote $(BUILD)/include -iquote . \
    -Werror=overflow -Werror=shift-count-overflow

# Loops with a condition vectorize under AVX2 only if floating point cannot trap. As under nvcc,
# products and sums fuse, pointer casts such as those of vector loads work, and a plain `inline`
# defines its function. objcopy cannot edit LTO objects. The warnings catch what means one thing in
# C and another in CUDA, such as sin of a float, and an #if on an axis of words.
dc_compile_cpu := $(dc_cc_for_units) -O3 $(DC_OPENMP) -fno-trapping-math -fno-math-errno \
    -ffp-contract=fast -fno-strict-aliasing -fgnu89-inline -fno-lto \
    -Wdouble-promotion -Wfloat-conversion -Wabsolute-value -Wundef $(if $(dc_sanitizers),-O1) \
    $(DC_CPUFLAGS)

dc_compile_reference := $(dc_cc_for_units) $(DC_OPENMP) -ffp-contract=off -fgnu89-inline \
    -fno-lto -Wundef

# A host function may include the headers of CUDA's libraries, and so has CUDA's own vector types.
# conda has them only under targets.
dc_cuda_includes := $(dc_cuda_root)/include \
    $(wildcard $(dc_cuda_root)/targets/$(subst aarch64,sbsa,$(dc_processor))-linux/include)
dc_compile_host := $(dc_cc) -DDC_AS_HOST -fno-lto -Wundef \
    $(if $(dc_with_cuda),$(addprefix -idirafter ,$(dc_cuda_includes)))

# Host and kernel must agree on what a header declares, so nvcc gets the macros and folders of
# CPPFLAGS. Fortification is for the host's library alone.
dc_shared_cppflags := $(filter-out %_FORTIFY_SOURCE -D_FORTIFY_SOURCE=%,$(filter -D% -U% -I%, \
    $(subst -D ,-D,$(subst -U ,-U,$(subst -I ,-I,$(strip $(CPPFLAGS)))))))

# $(call dc_nvcc,FAMILY), in a recipe. The folders are searched in the same order as in C. CUDA 13
# deprecates double4 for types that the CPU lacks.
dc_nvcc = $(NVCC) -x cu $(dc_toolkit_includes) -I$(dc_folder.$1) -I$(BUILD)/include \
    $(dc_shared_cppflags) $(NVCCFLAGS) $(dc_nvcc_flags.$1.$*) $(if $1,$(dc_operations_flag)) \
    -D__NV_NO_VECTOR_DEPRECATION_DIAG \
    $(call dc_if_fast_math,$(NVCCFLAGS) $(dc_nvcc_flags.$1.$*))

# Of these flags, nvcc shows none in a macro, and Clang not all.
dc_if_fast_math = $(if $(filter %use_fast_math %ftz=true -funsafe-math-optimizations \
    -fassociative-math -freciprocal-math,$(subst ftz true,ftz=true,$(strip $1))),-DDC_FAST_MATH)

# Which of the toolkit's optional headers the family $1 needs. This is found once, when the first
# unit needs it.
dc_operations_flag = $(if $(filter undefined,$(origin dc_operations.$1)), \
    $(eval dc_operations.$1 := $(shell LC_ALL=C awk -f $(dc_scripts)/operations.awk \
        $(dc_folder.$1) $(dc_sources.$1); $(dc_find_builtins))))$(dc_operations.$1)
dc_find_builtins = LC_ALL=C DC_FOLDER=$(dc_folder.$1) DC_FILES='$(dc_sources.$1)' \
    DC_FUNCTIONS='$(dc_functions.$1)' \
    DC_OPTIONS=$(call dc_quote,$(CPPFLAGS) $(CFLAGS) $(DC_CPUFLAGS) $(NVCCFLAGS)) \
    awk -f $(dc_scripts)/sources.awk -f $(dc_scripts)/builtins.awk </dev/null

dc_link_program := $(CC) $(CFLAGS) $(LDFLAGS)
dc_link_shared := $(CC) -shared $(or $(dc_sanitizers),-Wl$(dc_comma)--no-undefined) $(CFLAGS) \
    $(LDFLAGS)

# host/runtime/core/settings.c looks for the same features.
dc_isa_flags.avx2 := -mavx2 -mfma
dc_isa_flags.avx512 := $(dc_isa_flags.avx2) -mavx512f -mavx512dq -mavx512bw -mavx512vl \
    -mprefer-vector-width=512

## Stamps

$(foreach dc_command,compile_family compile_cases compile_cpu compile_reference compile_host, \
    $(eval dc_state.$(dc_command) = $$(dc_$(dc_command)) $$(dc_cc_identity)) \
    $(eval $(call dc_stamp,$(dc_work)/$(dc_command).cmd,dc_state.$(dc_command))))

dc_state.link_shared := $(dc_link_shared) $(dc_linker_identity)
$(eval $(call dc_stamp,$(dc_work)/link_shared.cmd,dc_state.link_shared))
$(eval $(call dc_stamp,$(dc_work)/libraries.cmd,dc_system_libs))

ifneq ($(dc_with_cuda),)
dc_state.compile_cuda := $(call dc_nvcc,) $(dc_archs) $(dc_nvcc_identity)
$(eval $(call dc_stamp,$(dc_work)/compile_cuda.cmd,dc_state.compile_cuda))
endif
