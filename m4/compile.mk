# Compiles the runtime and each family of the plan into libraries. Part of diecast.mk.

## Command lines

dc_includes := -I$(BUILD)/include -I$(dc_root)host/include -I$(dc_root)kernels/include
dc_cc := $(CC) -std=c11 -D_DEFAULT_SOURCE -O2 -fPIC -fvisibility=hidden $(dc_includes) \
    -Werror=implicit-function-declaration -Werror=return-type $(CPPFLAGS) $(CFLAGS)

dc_compile_host := $(dc_cc) -DDC_WITH_CUDA=$(if $(dc_with_cuda),1,0) \
    -DDC_WITH_CPU=$(if $(dc_with_cpu),1,0) \
    -DDC_ARCHS='"$(subst $(dc_space),$(dc_comma),$(dc_archs))"'

# Loops with a condition vectorize under AVX2 only if floating point cannot trap. As under nvcc,
# products and sums fuse, pointer casts such as those of vector loads work, and a plain `inline`
# defines its function. objcopy cannot edit LTO objects. The warnings catch what means one thing in
# C and another in CUDA, such as sin of a float, and an #if on an axis of words.
dc_compile_cpu := $(dc_cc) -O3 $(DC_OPENMP) -fno-trapping-math -fno-math-errno -ffp-contract=fast \
    -fno-strict-aliasing -fgnu89-inline -fno-lto \
    -Wdouble-promotion -Wfloat-conversion -Wabsolute-value -Wundef $(DC_CPUFLAGS)

# host/runtime/backend.c looks for the same features.
dc_isa_flags.avx2 := -mavx2 -mfma
dc_isa_flags.avx512 := $(dc_isa_flags.avx2) -mavx512f -mavx512dq -mavx512bw -mavx512vl \
    -mprefer-vector-width=512
dc_possible_isas := portable $(if $(filter x86_64%,$(shell $(CC) -dumpmachine)),avx2 avx512)

dc_compile_cuda := $(NVCC) -x cu -fatbin $(dc_includes) \
    $(foreach arch,$(dc_archs),-gencode arch=compute_$(arch),code=sm_$(arch)) \
    $(foreach arch,$(lastword $(dc_archs)),-gencode arch=compute_$(arch),code=compute_$(arch)) \
    $(NVCCFLAGS)

dc_link_shared := $(CC) -shared -Wl,--no-undefined $(CFLAGS) $(LDFLAGS)

$(foreach command,compile_host compile_cpu compile_cuda link_shared, \
    $(eval $(call dc_stamp,$(dc_work)/$(command).cmd,dc_$(command))))

## Recipes. $1 is the family, and $* the variant.

dc_depend = -MMD -MP -MT $@ -MF $@.d
dc_symbol = $1_$(subst +,_,$*)
dc_or_blame = || { echo "$1: the variant $* failed to compile for $2" >&2; exit 1; }

# A fresh archive, so that variants that are no longer selected leave it.
dc_archive = $(call dc_say,ar,$@)mkdir -p $(@D) && rm -f $@ && $(AR) qcs $@ $(filter %.o,$^)

# $(call dc_compile_entry,FAMILY,ENTRY,FLAGS). All symbols but the entry become local, so that
# helpers need not be static.
dc_compile_entry = $(call dc_say,$2,$1:$*) \
    $(dc_compile_cpu) $3 -iquote $(dc_folder.$1) $(dc_depend) -c -o $@ $< \
    $(call dc_or_blame,$1,$2); \
    $(OBJCOPY) --keep-global-symbol=dc_$2_$(dc_symbol) $@

## The runtime

dc_runtime_objects := $(patsubst $(dc_root)host/runtime/%.c,$(dc_work)/diecast/%.o, \
    $(sort $(wildcard $(dc_root)host/runtime/*.c)))
dc_dependents := $(dc_runtime_objects)

$(dc_runtime_objects): $(dc_work)/diecast/%.o: $(dc_root)host/runtime/%.c \
    $(dc_work)/compile_host.cmd
	$(call dc_say,cc,$<)mkdir -p $(@D) && $(dc_compile_host) $(dc_depend) -c -o $@ $<

$(BUILD)/lib/libdiecast.a: $(dc_runtime_objects)
	$(dc_archive)

$(BUILD)/lib/libdiecast.so.1: $(dc_runtime_objects) $(dc_work)/link_shared.cmd
	$(call dc_say,link,$@)mkdir -p $(@D) && \
	$(dc_link_shared) -Wl,-soname,$(@F) -o $@ $(filter %.o,$^) -pthread -ldl

$(BUILD)/lib/libdiecast.so: $(BUILD)/lib/libdiecast.so.1
	@ln -sf $(<F) $@

## The families

# $(call dc_body_rules,FAMILY,FOLDER,ISA): the tuned CPU bodies for one instruction set.
define dc_body_rules
dc_objects.$1 += $$(dc_stems.$1:=.$3.o)
$$(dc_stems.$1:=.$3.o): $2/%.$3.o: $2/%.unit.c $(dc_work)/compile_cpu.cmd
	$$(call dc_compile_entry,$1,$3,-DDC_ISA=$3 $(dc_isa_flags.$3))

endef

# $(call dc_family_rules,FAMILY,FOLDER)
define dc_family_rules
dc_stems.$1 := $$(addprefix $2/,$$(dc_variants.$1))
dc_generated += $2/dc_family.c $2/dc_binder.inc $$(dc_stems.$1:=.unit.c)
dc_objects.$1 := $2/dc_family.o

$2/dc_family.o: $2/dc_family.c $(dc_work)/compile_host.cmd
	$$(call dc_say,cc,$1)$$(dc_compile_host) -iquote $(BUILD)/include -iquote . \
	    $$(dc_depend) -c -o $$@ $$<

ifneq ($(dc_with_cpu),)
dc_objects.$1 += $$(dc_stems.$1:=.cpu.o)
$$(dc_stems.$1:=.cpu.o): $2/%.cpu.o: $2/%.unit.c $(dc_work)/compile_cpu.cmd
	$$(call dc_compile_entry,$1,cpu)
$(foreach isa,$(filter $(dc_possible_isas),$(dc_isas.$1)),$(call dc_body_rules,$1,$2,$(isa)))
endif

ifneq ($(dc_with_cuda),)
dc_objects.$1 += $$(dc_stems.$1:=.cuda.o)
$$(dc_stems.$1:=.cuda.o): $2/%.cuda.o: $2/%.unit.c $(dc_root)host/runtime/image.S \
    $(dc_work)/compile_cuda.cmd
	$$(call dc_say,nvcc,$1:$$*)$$(dc_compile_cuda) -I$(dc_folder.$1) $$(dc_depend) \
	    -o $2/$$*.fatbin $$< $$(call dc_or_blame,$1,cuda); \
	$$(CC) -c -DDC_IMAGE_SYMBOL=dc_image_$$(call dc_symbol,$1) -DDC_IMAGE_PATH='"$2/$$*.fatbin"' \
	    -o $$@ $(dc_root)host/runtime/image.S
endif

dc_dependents += $$(dc_objects.$1)

$(BUILD)/lib/lib$1.a: $$(dc_objects.$1)
	$$(dc_archive)

$(BUILD)/lib/lib$1.so: $$(dc_objects.$1) $(BUILD)/lib/libdiecast.so.1 $(dc_work)/link_shared.cmd
	$$(call dc_say,link,$$@)$$(dc_link_shared) -Wl,-soname,$$(@F) -Wl,-rpath,'$$$$ORIGIN' -o $$@ \
	    $$(filter-out %.cmd,$$^) $$(DC_SYSTEM_LIBS)
endef

dc_generated :=
$(foreach family,$(dc_families),$(eval $(call dc_family_rules,$(family),$(dc_work)/$(family))))

# The empty rule spares make a search for ways to remake each dependency file.
dc_dependency_files := $(wildcard $(dc_dependents:=.d))
$(dc_dependency_files): ;
include $(dc_dependency_files)
