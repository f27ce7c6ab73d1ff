# The compilers' command lines, and the recipes that use them. Part of diecast.mk.
# Each recipe writes under another name and renames last, so a killed build leaves no half file.

## Command lines

dc_toolkit_includes := -I$(dc_root)host/include -I$(dc_root)kernels/include
dc_includes := -I$(BUILD)/include $(dc_toolkit_includes)
dc_common_cflags := -std=c11 -D_DEFAULT_SOURCE -O2 -fPIC -fvisibility=hidden \
    -Werror=implicit-function-declaration -Werror=implicit-int -Werror=return-type $(CPPFLAGS) \
    $(CFLAGS) $(dc_sanitizer_flags)
dc_cflags := $(dc_includes) $(dc_common_cflags)
dc_cc := $(CC) $(dc_cflags)
dc_cc_for_units := $(CC) -I$(dc_root)kernels/include/cpu $(dc_cflags)

dc_nvcc_version := $(if $(dc_with_cuda),$(shell $(NVCC) --version))

# This depends on neither the manifests nor BUILD and BACKENDS, so projects can share its objects.
dc_compile_runtime := $(CC) -iquote $(dc_root)host/runtime $(dc_toolkit_includes) \
    $(dc_common_cflags)

dc_target_flags := -DDC_WITH_CUDA=$(if $(dc_with_cuda),1,0) -DDC_WITH_CPU=$(if $(dc_with_cpu),1,0)

# With -fwrapv, a manifest's expression that overflows gives a size for the runtime to judge. The
# binders only move arguments, so more than -Og would just triple the time to compile them. Each
# variant would repeat a manifest's error, so the first is the last.
dc_compile_family := $(dc_cc) $(dc_target_flags) -Og -fwrapv -Wfatal-errors \
    -iquote $(BUILD)/include -iquote . \
    -DDC_ARCHS='"$(subst $(dc_space),$(dc_comma),$(dc_archs))"' \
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
dc_compile_host := $(dc_cc) -DDC_AS_HOST -fno-lto -Wundef \
    $(if $(dc_with_cuda),-idirafter $(dc_cuda_root)/include)

# Host and kernel must agree on what a header declares, so nvcc gets the macros and folders of
# CPPFLAGS. Fortification is for the host's library alone.
dc_shared_cppflags := $(filter-out %_FORTIFY_SOURCE -D_FORTIFY_SOURCE=%,$(filter -D% -U% -I%, \
    $(subst -D ,-D,$(subst -U ,-U,$(subst -I ,-I,$(strip $(CPPFLAGS)))))))

# $(call dc_nvcc,FAMILY), in a recipe. The family's folder is searched first, as -iquote has it in
# C. CUDA 13 deprecates double4 for types that the CPU lacks.
dc_nvcc = $(NVCC) -x cu -I$(dc_folder.$1) $(dc_includes) $(dc_shared_cppflags) $(NVCCFLAGS) \
    $(dc_nvcc_flags.$1.$*) $(if $1,$(dc_operations_flag)) -D__NV_NO_VECTOR_DEPRECATION_DIAG \
    $(call dc_if_fast_math,$(NVCCFLAGS) $(dc_nvcc_flags.$1.$*))

# Of these flags, nvcc shows none in a macro, and Clang not all.
dc_if_fast_math = $(if $(filter %use_fast_math %ftz=true -funsafe-math-optimizations \
    -fassociative-math -freciprocal-math,$(subst ftz true,ftz=true,$(strip $1))),-DDC_FAST_MATH)

# For the family $1. It is found once, when the first unit needs it.
dc_operations_flag = $(if $(filter undefined,$(origin dc_operations.$1)), \
    $(eval dc_operations.$1 := $(shell LC_ALL=C awk -f $(dc_scripts)/operations.awk \
        $(dc_folder.$1) $(dc_sources.$1))))$(dc_operations.$1)

dc_link_program := $(CC) $(CFLAGS) $(LDFLAGS)
dc_link_shared := $(CC) -shared $(or $(dc_sanitizers),-Wl$(dc_comma)--no-undefined) $(CFLAGS) \
    $(LDFLAGS)

# host/runtime/core/settings.c looks for the same features.
dc_isa_flags.avx2 := -mavx2 -mfma
dc_isa_flags.avx512 := $(dc_isa_flags.avx2) -mavx512f -mavx512dq -mavx512bw -mavx512vl \
    -mprefer-vector-width=512

## Stamps. They hold the compiler's version too, which stands for its own headers.

dc_cc_identity := $(shell $(CC) -dumpmachine && $(CC) --version | head -n 1)
dc_possible_isas := portable $(if $(filter x86_64%,$(firstword $(dc_cc_identity))),avx2 avx512)

$(foreach dc_command,compile_family compile_cases compile_cpu compile_reference compile_host \
    link_shared, \
    $(eval dc_state.$(dc_command) = $$(dc_$(dc_command)) $$(dc_cc_identity)) \
    $(eval $(call dc_stamp,$(dc_work)/$(dc_command).cmd,dc_state.$(dc_command))))

$(eval $(call dc_stamp,$(dc_work)/libraries.cmd,dc_system_libs))

ifneq ($(dc_with_cuda),)
dc_state.compile_cuda := $(call dc_nvcc,) $(dc_archs) $(dc_nvcc_version)
$(eval $(call dc_stamp,$(dc_work)/compile_cuda.cmd,dc_state.compile_cuda))
endif

## Recipes. $1 is the family, and $* the variant or the image.

dc_publish = mv -f $@.tmp $@
dc_symbol = $1__$(subst +,_,$*)

# Counts the family's jobs as they start, out of those of a whole build.
dc_progress = $(eval dc_started.$1 += x)[$(words $(dc_started.$1))/$(words $(dc_objects.$1))]

dc_is_batched = $(filter batch.c,$(dc_image_source.$1))

# $(call dc_check_sources,FAMILY,BATCHED,FLAGS): checks the files that a compiler has just read, and
# hashes them, with those of its flags that shape the code, into $@.digest.
dc_check_sources = $(dc_for_checks) DC_DIGEST=$@.digest DC_CODE_FLAGS=$(call dc_quote,$(strip \
    $(filter-out -W% all-warnings -I% -g% -lineinfo -ffile-prefix-map=% -fdebug-prefix-map=%, \
        $(subst -I ,-I,$(strip $3))))) \
    awk $(patsubst %,-f $(dc_scripts)/%.awk,sources slips $(if $2,guards) digest) $@.d.tmp &&
dc_for_checks = LC_ALL=C DC_MACROS='$(dc_macros.$1)' DC_FLAGS='$(dc_flags.$1)' \
    DC_FUNCTIONS='$(dc_functions.$1)' DC_WORDS='$(dc_words.$1)' \
    DC_OWN='$(dc_own.$1)' DC_DEFINES=$(call dc_quote,$(filter -D%,$(dc_nvcc)))

# $(call dc_compile,COMMAND): C, with a dependency file. The caller keeps both, by dc_keep.
dc_compile = $1 -MMD -MP -MT $@ -MF $@.d.tmp -c -o $@.tmp $<
dc_keep = rm -f $@ && mv -f $@.d.tmp $@.d && $(dc_publish)

# $(call dc_watch,VARIABLE): makes the dependency file call for a rebuild once a variable of the
# plan has another value than now.
dc_watch = printf 'ifneq "$$(%s)" "%s"\n%s: dc_force\nendif\n' $1 '$($1)' $@ >>$@.d.tmp &&

# $(call dc_compile_entry,FAMILY,ENTRY,COMMAND,HAS-DIGEST). All symbols but the entry and its digest
# become local, so that helpers need not be static.
dc_compile_entry = attempt() { \
    $(call dc_compile,$3 -iquote $(dc_folder.$1) -iquote $(@D) $(dc_operations_flag) \
        $(call dc_if_fast_math,$3)); }; \
    attempt $(call dc_or_blame,$1,$2); \
    $(call dc_check_sources,$1,$(and $(filter cpu,$2),$(dc_is_batched)), \
        $(CPPFLAGS) $(filter-out -O%,$(CFLAGS)) $(DC_CPUFLAGS) $(dc_cpu_flags.$1.$*)) \
    $(OBJCOPY) --keep-global-symbol=dc_$2_$(dc_symbol) \
        $(if $4,--update-section dc_digest=$@.digest \
        --keep-global-symbol=dc_digest_of_dc_$2_$(dc_symbol)) $@.tmp && rm $@.digest && \
    $(call dc_watch,dc_cpu_flags.$1.$*) $(dc_keep)

# Follows a call of the shell function attempt. The hints come from a second call, so that the
# first can have the terminal and its colours.
dc_or_blame = || { $(dc_hints); echo "$1: the variant $* failed to compile for $2" >&2; exit 1; }
dc_hints = (export $(dc_for_checks); attempt 2>&1 | DC_FAMILY=$1 awk -f $(dc_scripts)/hints.awk)

# $(call dc_compile_for_cpu,FAMILY,ENTRY,FLAGS)
dc_compile_for_cpu = $(call dc_say,$2,$(dc_progress) $1:$*) \
    $(call dc_compile_entry,$1,$2,$(dc_compile_cpu) $3 $(dc_cpu_flags.$1.$*),yes)

# The architectures of ARCHS that the image's MIN_ARCH allows.
dc_image_archs = $(filter-out $(foreach dc_arch,$(wordlist 1,$(or $(dc_min_arch.$1.$*),0), \
    $(dc_numbers) $(addprefix 1,$(dc_numbers))),$(dc_arch) $(dc_arch)a $(dc_arch)f),$(dc_archs))

dc_make_fatbin = $(dc_nvcc) -fatbin \
    $(foreach dc_arch,$(dc_image_archs),-gencode arch=compute_$(dc_arch),code=sm_$(dc_arch)) \
    $(foreach dc_arch,$(lastword $(dc_image_archs)), \
        -gencode arch=compute_$(dc_arch),code=compute_$(dc_arch))

# A batch's errors do not say which variant has them, so they wait for blame.sh.
dc_on_failure.unit.c = $(call dc_or_blame,$1,cuda)
dc_on_failure.batch.c = 2>$<.errors && cat $<.errors >&2 || \
    { $(dc_for_checks) sh $(dc_scripts)/blame.sh $1 $< $(dc_make_fatbin); exit 1; }

# $(call dc_embed,TEMPLATE,FLAGS). From standard input, since a compiler cache would not see the
# embedded file change.
dc_embed = $(CC) -x assembler-with-cpp $2 -c -o $@.tmp - <$(dc_root)m4/make/$1.S

dc_compile_image = $(call dc_say,nvcc,$(dc_progress) $1:$*)$(strip $(if $(dc_image_archs), \
    attempt() { $(dc_make_fatbin) -MMD -MT $@ -MF $@.all.d -o $(@D)/$*.fatbin $<; }; \
    attempt $(dc_on_failure.$(dc_image_source.$1)); \
    DC_TARGET=$@ awk -f $(dc_scripts)/dependencies.awk $@.all.d >$@.d.tmp && rm $@.all.d && \
    $(call dc_check_sources,$1,$(dc_is_batched), \
        $(dc_shared_cppflags) $(NVCCFLAGS) $(dc_nvcc_flags.$1.$*)) \
    $(call dc_embed,image,-DDC_IMAGE=$(dc_symbol) -DDC_FATBIN='"$(@D)/$*.fatbin"' \
        -DDC_DIGEST='"$@.digest"') && rm $@.digest, \
    rm -f $@.d.tmp && $(call dc_embed,image,-DDC_IMAGE=$(dc_symbol)))) && \
    $(call dc_watch,dc_nvcc_flags.$1.$*) $(call dc_watch,dc_min_arch.$1.$*) $(dc_keep)

# The objects go by way of a file, since thousands would not fit a command line.
dc_object_list = $(file >$(dc_work)/$(@F).list,$(filter %.o,$^))@$(dc_work)/$(@F).list

# A fresh archive, so that variants that are no longer selected leave it.
dc_archive = $(call dc_say,ar,$@)mkdir -p $(@D) && rm -f $@.tmp && \
    $(AR) qcs $@.tmp $(dc_object_list) && $(dc_publish)

# $(call dc_link,LIBRARIES)
dc_link = $(call dc_say,link,$@)mkdir -p $(@D) && \
    $(dc_link_shared) -Wl,-soname,$(@F),--version-script,$(dc_root)m4/make/exports.map \
    -o $@.tmp $(dc_object_list) $1 && $(dc_publish)

# A library made of $(call dc_parts_of,FAMILY) has the runtime within it, and binds to its own
# symbols, so that a process can hold any number. It stays loaded, as its OpenMP threads do.
dc_parts_of = $(dc_work)/$1/dc_description.o $(BUILD)/lib/lib$1.a $(BUILD)/lib/libdiecast.a \
    $(dc_work)/link_shared.cmd $(dc_work)/libraries.cmd
dc_self_contained := -Wl,--exclude-libs,ALL,-Bsymbolic,-z,nodelete
dc_link_parts = $(call dc_link,$(filter %.a,$^) $(dc_self_contained) $(dc_system_libs))

dc_runtime_beside = -Wl,-rpath,'$$ORIGIN' $(BUILD)/lib/libdiecast.so.1
