# The recipes that compile and link. Part of diecast.mk. Unless noted, $1 is the family, and $* the
# stem of the variant or the name of the image.

dc_variant = $(or $(dc_name.$1.$*),$*)
dc_symbol = $1__$(subst +,_,$(dc_variant))
dc_image_symbol = $1__$(subst +,_,$*)

# Counts the family's jobs as they start, out of those of a whole build.
dc_progress = $(eval dc_started.$1 += x)[$(words $(dc_started.$1))/$(words \
    $(filter-out %/dc_overlay.o,$(dc_objects.$1)))]

dc_is_batched = $(filter batch.c,$(dc_image_source.$1))

# $(call dc_check_sources,FAMILY,BATCHED,FLAGS): checks the files that a compiler has just read, and
# hashes them, with those of its flags that shape the code, into a .digest file.
dc_check_sources = $(dc_for_checks) DC_DIGEST=$(dc_temporary).digest \
    DC_CODE_FLAGS=$(call dc_quote,$(strip \
    $(filter-out -W% all-warnings -I% -g% -lineinfo -ffile-prefix-map=% -fdebug-prefix-map=%, \
        $(subst -I ,-I,$(strip $3))))) \
    awk $(patsubst %,-f $(dc_scripts)/%.awk,sources slips $(if $2,guards) digest) \
        $(dc_temporary).d &&
dc_for_checks = LC_ALL=C DC_MACROS='$(dc_macros.$1)' DC_FLAGS='$(dc_flags.$1)' \
    DC_FUNCTIONS='$(dc_functions.$1)' DC_WORDS='$(dc_words.$1)' \
    DC_ENTRIES='$(dc_entries.$1)' DC_OWN='$(dc_own.$1)' DC_DEFINES=$(call dc_quote,$(filter -D%,$(dc_nvcc)))

# -MMD leaves out system headers, which would slow every make. It must not if the user has named
# system folders. $1 is a command.
dc_has_system_folders = $(strip $(foreach dc_sign,-isystem -idirafter -system-include \
    _INCLUDE_PATH=,$(findstring $(dc_sign),$1 $(dc_nvcc_environment))))

# $(call dc_compile,COMMAND,OPTION): C, with the dependency file that the OPTION, if any, makes.
dc_compile = $1 $(or $2,$(if $(dc_has_system_folders),-MD,-MMD)) -MP -MT $@ \
    -MF $(dc_temporary).d -c -o $(dc_temporary) $<

# Publishes the object and its dependency file. Until both are new, the object counts as stale.
dc_keep = echo '$@: dc_force' >>$@.d && $(dc_publish) && mv -f $(dc_temporary).d $@.d

# Turns the file .all into the dependency file, without CUDA's own headers.
dc_trim_dependencies = DC_TARGET=$@ awk -f $(dc_scripts)/dependencies.awk $(dc_temporary).all \
    >$(dc_temporary).d && rm $(dc_temporary).all &&

# $(call dc_add_system_headers,COMMAND). A digest covers the files that -MMD lists, so those of the
# user's system folders are listed afterwards.
dc_add_system_headers = $(if $(dc_has_system_folders), \
    $1 -w -M -o $(dc_temporary).all $< && $(dc_trim_dependencies))

# $(call dc_watch,VARIABLE): makes the dependency file call for a rebuild once a variable of the
# plan has another value than now.
dc_watch = printf 'ifneq "$$(%s)" "%s"\n%s: dc_force\nendif\n' $1 '$($1)' $@ >>$(dc_temporary).d &&

# $(call dc_leniently,FAMILY,SYMBOL,DIGEST-SYMBOL,RECIPE,IS-BATCH). Under dc-tune, a sibling that
# does not compile gets a stub with those symbols; see lenient.sh.
dc_may_stub = $(and $(dc_is_lenient),$(dc_has_tune.$1))
dc_stub = $(call dc_embed,stub,-DDC_CODE=$1 -DDC_CODE_DIGEST=$2)
dc_leniently = $(if $(dc_may_stub),$(eval dc_may_have_stubs.$1 := yes)sh $(dc_scripts)/lenient.sh \
    $@ $(dc_temporary) '$(if $5,,$*)' $(call dc_quote,$4) $(call dc_quote,$(call dc_stub,$2,$3)),$4)

# $(call dc_if_whole,FAMILY), within dc_with_objects: a library must never have a stub.
dc_if_whole = $(if $(dc_may_have_stubs.$1),{ [ -z "$$(sh $(dc_scripts)/uncompiled.sh \
    $(dc_object_file))" ] || { rm -f $@ $(dc_object_file); echo '$1: $@ is not built because some \
    variants did not compile; leave them out with REQUIRE or VARIANTS' >&2; \
    exit $(if $(dc_is_lenient),0,1); }; } &&)

# $(call dc_compile_code,FAMILY,ENTRY,COMMAND): an entry that the library has.
dc_compile_code = $(call dc_leniently,$1,dc_$2_$(dc_symbol),dc_digest_of_dc_$2_$(dc_symbol), \
    $(call dc_compile_entry,$1,$2,$3,yes))

# $(call dc_compile_entry,FAMILY,ENTRY,COMMAND,HAS-DIGEST). All symbols but the entry and its digest
# become local, so that helpers need not be static.
dc_compile_entry = attempt() { $(call dc_compile,$(dc_entry_command),-MMD); }; \
    attempt $(call dc_or_blame,$1,$2); $(if $(filter cpu,$2),$(dc_check_entries_in_c)) \
    $(call dc_check_sources,$1,$(and $(filter cpu,$2),$(dc_is_batched)), \
        $(CPPFLAGS) $(filter-out -O%,$(CFLAGS)) $(DC_CPUFLAGS) $(dc_cpu_flags.$1.$*)) \
    $(OBJCOPY) --keep-global-symbol=dc_$2_$(dc_symbol) $(dc_renames.$2) \
        $(if $4,--update-section dc_digest=$(dc_temporary).digest \
        --keep-global-symbol=dc_digest_of_dc_$2_$(dc_symbol)) $(dc_temporary) && \
    $(dc_finish.$2) rm $(dc_temporary).digest && $(call dc_add_system_headers,$(dc_entry_command)) \
    $(call dc_watch,dc_cpu_flags.$1.$*) $(dc_keep)

dc_binutils = READELF=$(call dc_quote,$(READELF)) OBJCOPY=$(call dc_quote,$(OBJCOPY))
dc_finish.cpu = $(dc_binutils) sh $(dc_scripts)/overlay.sh $(dc_temporary) &&

# A thread may spin on a volatile, and must then let the others run. With this option, the compiler
# puts a call in every loop.
dc_spin_flags = $(if $(filter -DDC_WANTS_steps,$(dc_operations_flag)),-fsanitize-coverage=trace-pc)
dc_renames.cpu = $(if $(dc_spin_flags),--redefine-sym __sanitizer_cov_trace_pc=dc_count_step)

# A host function may include another family's header, whose own includes start from make's folder.
dc_entry_command = $3 -iquote $(dc_folder.$1) -iquote $(@D) $(if $(filter host,$2),-iquote .) \
    $(dc_operations_flag) $(call dc_if_fast_math,$3) $(if $(filter cpu,$2),$(dc_spin_flags) \
    $(if $(dc_entries.$1),$(dc_entry_flags.cpu)))

# Follows a call of the shell function attempt. The hints come from a second call, so that the
# first can have the terminal and its colours.
dc_or_blame = || { $(dc_hints); $(if $(filter cpu cuda,$2),$(dc_hint_at_entries);) \
    echo "$1: the variant $(dc_variant) failed to compile for $2" >&2; exit 1; }
dc_hints = (export $(dc_for_checks); attempt 2>&1 | \
    DC_FAMILY=$1 DC_COMPILED_FOR=$2 awk -f $(dc_scripts)/hints.awk)

# $(call dc_compile_for_cpu,FAMILY,ENTRY,FLAGS)
dc_compile_for_cpu = $(call dc_say,$2,$(dc_progress) $1:$(dc_variant)) \
    $(call dc_compile_code,$1,$2,$(dc_compile_cpu) $3 $(dc_cpu_flags.$1.$*))

dc_make_fatbin = $(dc_nvcc) -fatbin $(dc_gencode) $(if $(dc_may_stub),$${DC_WITHOUT-})

# A batch's errors do not say which variant has them, so they wait for blame.sh.
dc_on_failure.unit.c = $(call dc_or_blame,$1,cuda)
dc_on_failure.batch.c = 2>$(dc_temporary).errors && cat $(dc_temporary).errors >&2 && \
    rm $(dc_temporary).errors || { $(dc_for_checks) \
    sh $(dc_scripts)/blame.sh $1 $< $(dc_temporary).errors $(dc_make_fatbin); exit 1; }

# $(call dc_embed,TEMPLATE,FLAGS). From standard input, since a compiler cache would not see the
# embedded file change.
dc_embed = $(CC) -x assembler-with-cpp $2 -c -o $(dc_temporary) - <$(dc_root)m4/make/$1.S

dc_compile_image = \
    $(call dc_say,$(if $(dc_image_archs),nvcc,skip),$(dc_progress) $1:$(dc_variant)) \
    $(call dc_leniently,$1,dc_fatbin_$(dc_image_symbol),dc_digest_$(dc_image_symbol), \
        $(call dc_make_image,$1),$(dc_is_batched))
dc_make_image = $(if $(dc_image_archs),$(dc_compile_fatbin), \
        $(call dc_embed,image,-DDC_IMAGE=$(dc_image_symbol)) &&) \
    $(call dc_watch,dc_nvcc_flags.$1.$*) $(call dc_watch,dc_need.$1.$*) $(dc_keep)

dc_compile_fatbin = \
    attempt() { $(if $(dc_entries.$1),mkdir -p $(dc_kept) &&) $(dc_make_fatbin) \
        $(if $(dc_entries.$1),$(dc_entry_flags.cuda)) \
        -MMD -MF $(dc_temporary).all -o $(dc_temporary).fatbin $<; }; \
    attempt $(dc_on_failure.$(dc_image_source.$1)); $(dc_trim_dependencies) \
    $(call dc_check_sources,$1,$(dc_is_batched), \
        $(dc_shared_cppflags) $(NVCCFLAGS) $(dc_nvcc_flags.$1.$*)) $(dc_check_entries_in_cuda) \
    $(call dc_embed,image,-DDC_IMAGE=$(dc_image_symbol) -DDC_FATBIN='"$(dc_temporary).fatbin"' \
        -DDC_DIGEST='"$(dc_temporary).digest"') && \
    rm $(dc_temporary).digest && mv -f $(dc_temporary).fatbin $(@D)/$*.fatbin && \
    $(call dc_add_system_headers,$(dc_nvcc) $(dc_gencode))

dc_compare_layouts = $(call dc_compile,$(dc_compile_family) -w -fno-lto \
        -fno-sanitize=all) && \
    $(if $(dc_image_archs),$(dc_nvcc) -w -ptx -arch=compute_$(dc_ptx_arch) -o $(dc_temporary).ptx $< && \
        $(READELF) -sW $(dc_temporary) | DC_MANIFEST=$(dc_folder.$1)/$(firstword $(dc_sources.$1)) \
        awk -f $(dc_scripts)/layout.awk - $(dc_temporary).ptx && rm $(dc_temporary).ptx &&) \
    $(call dc_watch,dc_nvcc_flags.$1.$*) $(dc_keep)

# $(call dc_with_objects,COMMAND), in which dc_object_list names the rule's objects. They go by way
# of a file, since thousands would not fit a command line.
dc_object_file = $(dc_work)/$(notdir $(@D))-$(@F).$(dc_run).list
dc_object_list = @$(dc_object_file)
dc_with_objects = $(file >$(dc_object_file),$(filter %.o,$^))mkdir -p $(@D) && $1; \
    status=$$?; rm $(dc_object_file); [ $$status = 0 ] && $(dc_publish)

# A fresh archive, so that variants that are no longer selected leave it.
dc_archive = $(call dc_say,ar,$@) \
    $(call dc_with_objects,$(call dc_if_whole,$(@F:lib%.a=%)) \
        $(AR) qcs $(dc_temporary) $(dc_object_list))

# $(call dc_link,LIBRARIES)
dc_link = $(call dc_say,link,$@)$(call dc_with_objects,$(call dc_if_whole,$(@F:lib%.so=%)) \
    $(dc_link_shared) -Xlinker -soname=$(@F) \
    -Xlinker --version-script=$(dc_root)m4/make/exports.map -o $(dc_temporary) \
    $(dc_object_list) $1)

# The archives of the other families, if this one has a host function that might launch them. A
# makefile that knows better may set dc_launched.FAMILY.
dc_launched_archives = $(patsubst %,$(BUILD)/lib/lib%.a, \
    $(if $(filter undefined,$(origin dc_launched.$1)), \
        $(if $(dc_has_host_functions),$(filter-out $1,$(dc_families))),$(dc_launched.$1)))
dc_has_host_functions = $(dc_hosted.cuda.$1)$(dc_hosted.cpu.$1)$(dc_hosted.any.$1)

# A library made of $(call dc_parts_of,FAMILY) has the runtime within it, and binds to its own
# symbols, so that a process can hold any number. It stays loaded, as its OpenMP threads do.
dc_parts_of = $(dc_work)/$1/dc_description.o $(BUILD)/lib/lib$1.a $(BUILD)/lib/libdiecast.a \
    $(dc_launched_archives) $(dc_work)/link_shared.cmd $(dc_work)/libraries.cmd
dc_self_contained := -Wl,--exclude-libs,ALL,-Bsymbolic,-z,nodelete
dc_link_parts = $(call dc_link,$(dc_archives) $(dc_self_contained) $(dc_system_libs) $1)
dc_archives = $(call dc_as_group,$(filter %.a,$^))
dc_private_archives = $(dc_archives) \
    $(addprefix -Xlinker --exclude-libs=,$(notdir $(filter %.a,$^)))

dc_runtime_beside = -Wl,-rpath,'$$ORIGIN' $(BUILD)/lib/libdiecast.so.1
