# What the harness needs in order to tune the families that have a TUNE or a SEARCH. Part of
# diecast.mk.

# A variant that does not compile must not keep its siblings from being tuned; see dc_leniently.
dc-tune: dc_is_lenient := yes

# $(call dc_assignment,NAME,VALUE), for the command line of another make.
dc_assignment = $1=$(call dc_quote,$(subst $$,$$$$,$(strip $2)))

# A candidate is built with the same tools and flags, and so has the same hash as it will in the
# table. A host function may include the other families' headers.
dc_candidate_settings := $(foreach dc_name,CC CFLAGS LDFLAGS NVCC NVCCFLAGS M4 OBJCOPY READELF \
    DC_CPUFLAGS DC_OPENMP DC_LIBS DC_MAX_VARIANTS,$(call dc_assignment,$(dc_name),$($(dc_name)))) \
    $(call dc_assignment,CPPFLAGS,$(CPPFLAGS) -I$(BUILD)/include) \
    $(call dc_assignment,ARCHS,$(dc_archs)) VARIANTS= SANITIZE= V= DC_PLAIN_GOALS=
dc_candidate_command = exec sh $(dc_scripts)/candidate.sh "$$@" \
    $(or $(dc_candidate_folder),$(dc_work)) $(MAKE_COMMAND) -rs \
    -f $(dc_root)m4/make/candidate.mk $(dc_candidate_settings) \
    DC_MANIFESTS=$(dc_folder.$1)/$(firstword $(dc_sources.$1))
dc_state.facts := $(dc_candidate_settings) $(dc_cc_identity) $(dc_nvcc_identity)
dc_state.facts_here := $(dc_state.facts) $(CURDIR) $(dc_root)
$(eval $(call dc_stamp,$(dc_work)/facts.cmd,dc_state.facts_here))

dc_write_facts = $(call dc_say,facts,$1)$(call dc_with_objects,DC_FOLDER=$(dc_folder.$1) \
    DC_FILES='$(dc_sources.$1)' DC_COMMAND=$(call dc_quote,$(dc_candidate_command)) \
    DC_OPTIONS=$(call dc_quote,$(CPPFLAGS) $(CFLAGS) $(DC_CPUFLAGS) $(NVCCFLAGS)) \
    DC_CODE_FLAGS=$(call dc_quote,$(dc_state.facts)) \
    DC_WISDOM=$(call dc_quote,$(abspath $(dc_wisdom.$1))) \
    sh $(dc_scripts)/facts.sh $@ $(dc_object_file) $(dc_temporary) && \
    $(call dc_embed,text,-DDC_SYMBOL=dc_facts_of_$1 -DDC_PATH='"$(dc_temporary).txt"') && \
    rm $(dc_temporary).txt && mv -f $(dc_temporary).d $@.d)

define dc_tuning_rules
dc_harness_objects += $2/dc_facts_of_$1.o
$2/dc_facts_of_$1.o: $$(dc_objects.$1) $(dc_work)/facts.cmd
	$$(call dc_write_facts,$1)
endef

$(foreach dc_family,$(dc_families),$(if $(dc_has_tune.$(dc_family)), \
    $(eval $(call dc_tuning_rules,$(dc_family),$(dc_work)/$(dc_family)))))
