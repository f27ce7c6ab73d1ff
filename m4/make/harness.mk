# The program behind dc-check, dc-bench, dc-tune and dc-check-wisdom. Part of diecast.mk.

dc_harness := $(BUILD)/bin/dc-harness
dc_harness_folder := $(dc_root)host/harness
dc_harness_work := $(dc_toolkit_work)/harness
dc_compile_harness := $(dc_compile_runtime) -iquote $(dc_harness_folder) $(DC_OPENMP)
dc_harness_objects := $(patsubst $(dc_harness_folder)/%.c,$(dc_harness_work)/%.o, \
    $(sort $(wildcard $(addprefix $(dc_harness_folder)/,*.c */*.c))))

dc_state.compile_harness = $(dc_compile_harness) $(dc_cc_identity)
$(eval $(call dc_stamp,$(dc_harness_work)/compile.cmd,dc_state.compile_harness))

$(dc_harness_objects): $(dc_harness_work)/%.o: $(dc_harness_folder)/%.c \
    $(dc_harness_work)/compile.cmd
	$(call dc_say,cc,harness:$*)mkdir -p $(@D) && \
	$(call dc_compile,$(dc_compile_harness)) && $(dc_keep)

dc_generated += $(dc_work)/dc_families.c
dc_harness_objects += $(dc_work)/dc_families.o
dc_archs_flag := -DDC_NAMED_ARCHS='"$(dc_named_archs)"'
$(eval $(call dc_stamp,$(dc_work)/archs.cmd,dc_archs_flag))
$(dc_work)/dc_families.o: $(dc_work)/dc_families.c $(dc_work)/compile_cases.cmd $(dc_work)/archs.cmd
	$(call dc_say,cc,harness:families) \
	$(call dc_compile,$(dc_compile_cases) $(dc_archs_flag)) && $(dc_keep)

# The harness's own kernels are embedded as PTX, which any GPU that runs the families can load.
# Without CUDA, the text is empty.
ifneq ($(dc_with_cuda),)
dc_compile_probes := $(NVCC) $(NVCCFLAGS) -I$(dc_root)host/include -ptx \
    -arch=compute_$(firstword $(dc_archs))
dc_state.probes = $(dc_compile_probes) $(dc_nvcc_identity)
$(eval $(call dc_stamp,$(dc_harness_work)/probes.cmd,dc_state.probes))

# cpu_device.o stands for the headers that both include.
dc_harness_objects += $(dc_harness_work)/probes.o
$(dc_harness_work)/probes.o: $(dc_harness_folder)/probes.cu $(dc_harness_work)/probes.cmd \
    $(dc_harness_work)/cpu_device.o
	$(call dc_say,nvcc,harness:probes)$(call dc_check_archs,$(firstword $(dc_archs))) \
	$(dc_compile_probes) -o $(dc_temporary).ptx $< && \
	$(call dc_embed,text,-DDC_SYMBOL=dc_probes -DDC_PATH='"$(dc_temporary).ptx"') && \
	rm $(dc_temporary).ptx && $(dc_publish)
else
dc_harness_objects += $(dc_harness_work)/no_probes.o
$(dc_harness_work)/no_probes.o: $(dc_harness_work)/compile.cmd
	@$(call dc_embed,text,-DDC_SYMBOL=dc_probes) && $(dc_publish)
endif

## The tracked copy of each kernel, in which dc-check looks for races

# An optimizer may move or merge accesses and barriers, which GCC's -Og does not, but Clang's -O1
# does. Before version 11, GCC cannot tell the harness that an access is volatile.
dc_tracking_flags.clang := -O0 $(addprefix -mllvm -tsan-,distinguish-volatile \
    instrument-read-before-write instrument-func-entry-exit=0)
dc_tracking_flags.gcc := -Og -fno-var-tracking --param tsan-instrument-func-entry-exit=0
dc_tracking_flags.gcc11 := $(dc_tracking_flags.gcc) --param tsan-distinguish-volatile=1
dc_cc_kind = $(eval dc_cc_kind := $(shell $(CC) -dM -E -x c /dev/null | awk '{ of[$$2] = $$3 } \
    END { print of["__clang__"] ? "clang" : (of["__GNUC__"] > 10 ? "gcc11" : "gcc") }'))$(dc_cc_kind)

# The user's flags stay, since they may define macros, but not their warnings, which the ordinary
# copy has given, nor their sanitizers.
dc_compile_tracked = $(filter-out -fsanitize% -fno-sanitize% $(DC_OPENMP), \
    $(call dc_entry_command,$1,tracked,$(dc_compile_cpu) $(dc_cpu_flags.$1.$*))) \
    -DDC_TRACKED -U_FORTIFY_SOURCE -w -gdwarf-4 -g2 -fno-data-sections -fno-function-sections \
    $(addprefix -fno-builtin-,memcpy memmove memset) $(dc_tracking_flags.$(dc_cc_kind)) \
    -fsanitize=thread,alignment,float-cast-overflow,integer-divide-by-zero,shift-exponent

dc_track = $(dc_compile_tracked) -c -o $(dc_temporary) $< && $(dc_binutils) \
    sh $(dc_scripts)/track.sh $(dc_temporary) dc_tracked_$(dc_symbol) && $(dc_publish)

# $(call dc_unless_stub,FAMILY,SYMBOL,RECIPE): if the ordinary copy is a stub, so is this one.
dc_unless_stub = $(if $(dc_may_stub),if grep -q '^$(dc_hash) uncompiled' $(@D)/$*.cpu.o.d; then \
    $(call dc_stub,$2,dc_digest_of_$2) && $(dc_publish); else $3; fi,$3)

## Each family's part. $1 is the family and $2 its folder under BUILD.

define dc_case_rules
dc_generated += $2/dc_cases.c $2/dc_case.inc
dc_hook_objects.$1 := $(if $(dc_hooks.$1),$$(dc_answers.$1:%=$2/%.hooks.o))
dc_tracked_objects.$1 := $(if $(dc_with_cpu),$$(dc_stems.$1:=.tracked.o))
dc_harness_objects += $2/dc_cases.o $$(dc_hook_objects.$1)
dc_tracked_objects += $$(dc_tracked_objects.$1)

# The ordinary copy has the same sources and flags, so it stands for them, and explains any error.
$$(dc_tracked_objects.$1): $2/%.tracked.o: $2/%.unit.c $2/%.cpu.o $(dc_tracking_files)
	$$(call dc_say,tracked,$1:$$(call dc_variant,$1)) \
	$$(call dc_unless_stub,$1,dc_tracked_$$(call dc_symbol,$1),$$(call dc_track,$1))

$2/dc_cases.o: $2/dc_cases.c $(dc_work)/compile_cases.cmd
	$$(call dc_say,cc,$1:cases)$$(call dc_compile,$$(dc_compile_cases)) && $$(dc_keep)

$$(dc_hook_objects.$1): $2/%.hooks.o: $2/%.unit.c $(dc_work)/compile_reference.cmd
	$$(call dc_say,hooks,$1:$$*) \
	$$(call dc_compile_entry,$1,hooks,$$(dc_compile_reference) -DDC_AS_HOOKS)
endef

dc_tracked_objects :=
dc_tracking_files := $(addprefix $(dc_root),m4/make/harness.mk m4/scripts/track.sh \
    m4/scripts/variables.awk kernels/include/diecast/tracked.h \
    host/include/diecast/generated/tracking.h)
$(foreach dc_family,$(dc_families), \
    $(eval $(call dc_case_rules,$(dc_family),$(dc_work)/$(dc_family))))
include $(dc_root)m4/make/tuning.mk
dc_dependents += $(dc_harness_objects)

dc_state.link_harness = $(dc_link_program) $(LDLIBS) $(DC_LIBS) $(dc_linker_identity)
$(eval $(call dc_stamp,$(dc_work)/harness.cmd,dc_state.link_harness))

# It has every object, and exports the public symbols, for the candidates that it loads. The
# libraries are built along with it, though it has no need of them.
$(dc_harness): $(dc_harness_objects) $(dc_tracked_objects) $(DC_REFERENCE_ARCHIVES) \
    $(foreach dc_family,$(dc_families),$(dc_objects.$(dc_family))) $(dc_runtime_objects) \
    $(dc_work)/harness.cmd | $(DC_ARCHIVES)
	$(call dc_say,link,$@)$(call dc_with_objects,$(dc_link_program) -rdynamic -o $(dc_temporary) \
	    $(dc_object_list) $(dc_archives) $(LDLIBS) $(dc_system_libs))

## The goals

DC_JSON ?= $(BUILD)/bench.json
dc_json = $(patsubst ~/%,$(HOME)/%,$(DC_JSON))

# $(call dc_option,OPTION,VARIABLE)
dc_option = $(if $(strip $($2)),--$1=$(call dc_quote,$(strip $($2))))

# The variable may be one of the including makefile's own, so only these goals judge it.
dc_check_sanitize = $(if $(filter-out 0 1,$(SANITIZE)), \
    $(error SANITIZE=$(SANITIZE) is not known; write SANITIZE=1, or leave it out))

dc_journals = $(patsubst ~/%,$(HOME)/%,$(DC_JOURNALS))
dc_tuning_options = $(call dc_option,budget,DC_BUDGET) $(call dc_option,jobs,DC_JOBS) \
    $(call dc_option,journals,dc_journals) $(if $(filter-out 0 1,$(DC_RETUNE)), \
    $(error DC_RETUNE=$(DC_RETUNE) is not known; write DC_RETUNE=1, or leave it out)) \
    $(if $(filter 1,$(DC_RETUNE)),--retune)

dc-check dc-bench dc-tune dc-check-wisdom: dc-%: $(dc_harness)
	$(dc_check_sanitize)$(if $(filter 1,$(V)),,@)$(dc_harness) $* $(call dc_option,cases,DC_CASES) \
	    $(call dc_option,seed,DC_SEED) $(call dc_option,timeout,DC_TIMEOUT) \
	    $(call dc_option,track,DC_TRACK) \
	    $(if $(filter bench,$*),$(call dc_option,json,dc_json)) \
	    $(if $(filter tune,$*),$(dc_tuning_options))

# One at a time, even under -j, since each would disturb the other's times.
dc-tune: | $(filter dc-check,$(MAKECMDGOALS))
dc-bench: | $(filter dc-check dc-tune,$(MAKECMDGOALS))
