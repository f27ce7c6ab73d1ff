# The goal dc-wolfram: for each family, a LibraryLink library and its package. Part of diecast.mk.

dc_wolfram_source := $(dc_root)host/bindings/wolfram
dc_wolfram := $(BUILD)/wolfram
dc_wolfram_include = $(patsubst ~/%,$(HOME)/%,$(strip $(DC_WOLFRAM_INCLUDE)))
dc_compile_wolfram = $(dc_cc) -I$(dc_wolfram_source) \
    $(if $(dc_wolfram_include),-isystem $(call dc_quote,$(dc_wolfram_include)))
dc_state.wolfram = $(dc_compile_wolfram) $(dc_cc_identity) $(abspath $(dc_root).)
$(eval $(call dc_stamp,$(dc_work)/wolfram.cmd,dc_state.wolfram))

$(dc_work)/wolfram.found: $(dc_work)/wolfram.cmd
	@printf '#include <Wolfram%sLibrary.h>\n' '' NumericArray | \
	    $(dc_compile_wolfram) -E -x c - >/dev/null 2>&1 || { printf '%s %s %s\n' \
	    'dc-wolfram needs WolframLibrary.h and WolframNumericArrayLibrary.h, of version 12 or' \
	    'later; set DC_WOLFRAM_INCLUDE to their folder, which is SystemFiles/IncludeFiles/C in' \
	    '$$InstallationDirectory' >&2; exit 1; }
	@touch $@

dc_dependents += $(dc_work)/dc_link.o
$(dc_work)/dc_link.o: $(dc_wolfram_source)/dc_link.c $(dc_work)/wolfram.found
	$(call dc_say,cc,wolfram:link)$(call dc_compile,$(dc_compile_wolfram)) && $(dc_keep)

# The copy is told where the toolkit is, for DiecastBuild.
$(dc_wolfram)/Diecast.wl: $(dc_wolfram_source)/Diecast.wl $(dc_work)/wolfram.cmd
	$(call dc_say,copy,$@)mkdir -p $(@D) && { cat $< && \
	    printf '%s\n' $(call dc_quote,$(abspath $(dc_root).)) | \
	    sed 's/["\\]/\\&/g; s/.*/Diecast`$$DiecastToolkit = "&";/'; } >$(dc_temporary) && $(dc_publish)

# $1 is the family and $2 its folder under BUILD.
define dc_wolfram_rules
dc_generated += $2/dc_wolfram.c $2/dc_package.wl
dc_dependents += $2/dc_wolfram.o
dc-wolfram: $(dc_wolfram)/$1.wl

$2/dc_wolfram.o: $2/dc_wolfram.c $(dc_work)/wolfram.found
	$$(call dc_say,cc,$1:wolfram)$$(call dc_compile,$$(dc_compile_wolfram)) && $$(dc_keep)

$(dc_wolfram)/lib$1_link.so: $2/dc_wolfram.o $(dc_work)/dc_link.o $(call dc_parts_of,$1)
	$$(call dc_link_parts)

$(dc_wolfram)/$1.wl: $2/dc_package.wl $(dc_wolfram)/lib$1_link.so $(dc_wolfram)/Diecast.wl
	$$(call dc_say,copy,$$@)cp $$< $$(dc_temporary) && $$(dc_publish)
endef

$(foreach dc_family,$(dc_families), \
    $(eval $(call dc_wolfram_rules,$(dc_family),$(dc_work)/$(dc_family))))
