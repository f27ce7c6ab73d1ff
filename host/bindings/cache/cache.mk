# The makefile of each project in the cache of builds; see cache.sh. Each goal leaves the path of
# its product in a file.

DC_MANIFESTS := manifest.m4

# The project must stay as cache.sh has sealed it, so candidates are built beside it.
dc_candidate_folder := ..
include $(patsubst %host/bindings/cache/,%,$(dir $(lastword $(MAKEFILE_LIST))))m4/diecast.mk

.PHONY: shared wolfram tuner
tuner: dc_is_lenient := yes
tuner: $(dc_harness)
	@echo $< >$(BUILD)/$@.tmp && mv $(BUILD)/$@.tmp $(BUILD)/$@.path

# It is standalone because the process may already hold the libdiecast.so.1 of another version.
shared: $(BUILD)/shared.path
$(BUILD)/shared.path: $(DC_STANDALONE_LIBRARIES)
	@rm -f $(BUILD)/warnings && echo $< >$@.tmp && mv $@.tmp $@

wolfram: dc-wolfram
	@echo $(dc_wolfram)/$(dc_families).wl >$(BUILD)/$@.tmp && mv $(BUILD)/$@.tmp $(BUILD)/$@.path
