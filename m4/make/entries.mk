# What an ENTRY adds to a family's build: its source as C, and a check of its parameters. Part of
# diecast.mk. $1 is the family.

# $(call dc_in_folder,FAMILY,PATHS): paths of the manifest, as seen from where make runs.
dc_in_folder = $(foreach dc_path,$2,$(if $(filter /%,$(dc_path)),,$(dc_folder.$1)/)$(dc_path))

dc_entry_facts = DC_ENTRIES='$(dc_entries.$1)' DC_PARAMETERS='$(dc_parameters.$1)' \
    DC_MANIFEST=$(dc_folder.$1)/$(firstword $(dc_sources.$1))

## The source as C

dc_rewrite_as_c = $(call dc_say,as-c,$1:$2)LC_ALL=C DC_FOLDER=$(dc_folder.$1) \
    DC_FILES='$2 $(dc_headers.$1)' \
    DC_OPTIONS=$(call dc_quote,$(CPPFLAGS) $(CFLAGS) $(DC_CPUFLAGS)) DC_MACROS='$(dc_macros.$1)' \
    DC_NAME=$(@F) DC_OUTPUT=$(dc_temporary) $(call dc_entry_facts,$1) \
    $(if $(word 2,$(sort $(dc_kernel_sources.$1))),,DC_DEFINES='$(dc_defines.$1)' \
        DC_AXES='$(dc_numeric_axes.$1)') \
    DC_OTHERS='$(call dc_in_folder,$1,$(filter-out $2 $(firstword $(dc_sources.$1)) \
        $(dc_reference.$1) $(dc_hooks.$1),$(dc_sources.$1)))' \
    awk -f $(dc_scripts)/includes.awk -f $(dc_scripts)/as_c.awk -f $(dc_scripts)/mismatches.awk >$(dc_temporary).all && \
    DC_TARGET=$@ awk -f $(dc_scripts)/prerequisites.awk $(dc_temporary).all >$(dc_temporary).d && \
    rm $(dc_temporary).all && $(call dc_watch,dc_macros.$1) $(call dc_watch,dc_headers.$1) \
    $(call dc_watch,dc_defines.$1) $(call dc_watch,dc_parameters.$1) $(dc_keep)

# $2 is a source, and $3 its copy.
define dc_as_c_rules
dc_dependents += $3
$$(dc_stems.$1:=.cpu.o): | $3
$3: $(dc_scripts)/as_c.awk $(dc_work)/compile_cpu.cmd
	$$(call dc_rewrite_as_c,$1,$2)

endef

$(foreach dc_family,$(dc_families),$(if $(and $(dc_entries.$(dc_family)),$(dc_stems.$(dc_family))), \
    $(foreach dc_source,$(sort $(dc_kernel_sources.$(dc_family))),$(eval $(call \
    dc_as_c_rules,$(dc_family),$(dc_source),$(dc_work)/$(dc_family)/$(subst /,+,$(dc_source)).as_c.h)))))

## The parameters, whose types are read from debug information, or from nvcc's intermediate files

# The other kernels of a source, and what only its host code used, are not the family's concern.
dc_entry_flags.cpu := -gdwarf-4 -g2 -Wno-unused
dc_entry_flags.cuda = --keep --keep-dir $(dc_kept)
dc_kept = $(dc_temporary).kept

# $(call dc_compare_signatures,FAMILY,LANGUAGE)
dc_compare_signatures = LC_ALL=C $(call dc_entry_facts,$1) DC_VARIANT=$(dc_variant) \
    awk -f $(dc_scripts)/signatures_in_$2.awk -f $(dc_scripts)/signatures.awk

dc_check_entries_in_c = $(if $(dc_entries.$1),LC_ALL=C $(READELF) --debug-dump=info $(dc_temporary) \
    2>/dev/null | $(call dc_compare_signatures,$1,c) &&)

# This also puts the kernels' names after the digest, where the runtime finds them.
dc_check_entries_in_cuda = $(if $(dc_entries.$1),set -- $(dc_kept)/*.cubin && cubin=$$1 && \
    set -- $(dc_kept)/*.ptx && LC_ALL=C $(READELF) -sW --demangle $$cubin 2>/dev/null | \
    DC_NAMES=$(dc_temporary).digest $(call dc_compare_signatures,$1,cuda) $$1 - && rm -r $(dc_kept) &&)

dc_hint_at_entries = LC_ALL=C DC_FAMILY=$1 DC_ENTRIES='$(dc_entries.$1)' \
    DC_SOURCES='$(call dc_in_folder,$1,$(dc_kernel_sources.$1))' \
    awk -f $(dc_scripts)/sources.awk -f $(dc_scripts)/globals.awk </dev/null
