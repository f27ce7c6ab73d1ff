# The makefile with which candidate.sh builds a family that has only the variant DC_CANDIDATE.

include $(patsubst %make/,%,$(dir $(lastword $(MAKEFILE_LIST))))diecast.mk

# The runtime and any other families are those of the harness that loads it.
$(BUILD)/candidate.so: $(dc_objects.$(dc_families))
	$(dc_link_program) -shared -Wl,-Bsymbolic -o $@ $^ $(dc_system_libs)
