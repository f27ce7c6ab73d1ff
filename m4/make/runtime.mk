# The rules that build the runtime, libdiecast. Part of diecast.mk.

# This folder holds what is compiled from the toolkit's own sources, with the stamps of those
# commands. A copy of it, with its dates, saves another project that work: make recompiles only what
# has another command there.
dc_toolkit_work := $(dc_work)/diecast

dc_runtime_objects := $(patsubst $(dc_root)host/runtime/%.c,$(dc_toolkit_work)/%.o, \
    $(sort $(wildcard $(dc_root)host/runtime/*/*.c)))
dc_dependents := $(dc_runtime_objects)

dc_state.runtime = $(dc_compile_runtime) $(dc_cc_identity)
$(eval $(call dc_stamp,$(dc_toolkit_work)/runtime.cmd,dc_state.runtime))

$(dc_runtime_objects): $(dc_toolkit_work)/%.o: $(dc_root)host/runtime/%.c \
    $(dc_toolkit_work)/runtime.cmd
	$(call dc_say,cc,diecast:$*)mkdir -p $(@D) && \
	$(call dc_compile,$(dc_compile_runtime) $(dc_runtime_flags.$*)) && $(dc_keep)

dc_runtime_flags.core/configuration := $(dc_target_flags) -DDC_CUDA_ROOT='"$(dc_cuda_root)"'
$(eval $(call dc_stamp,$(dc_toolkit_work)/configuration.cmd,dc_runtime_flags.core/configuration))
$(dc_toolkit_work)/core/configuration.o: $(dc_toolkit_work)/configuration.cmd

$(BUILD)/lib/libdiecast.a: $(dc_runtime_objects)
	$(dc_archive)

$(BUILD)/lib/libdiecast.so.1: $(dc_runtime_objects) $(dc_work)/link_shared.cmd
	$(call dc_link,-pthread -ldl)

$(BUILD)/lib/libdiecast.so: $(BUILD)/lib/libdiecast.so.1
	@ln -sf $(<F) $@
