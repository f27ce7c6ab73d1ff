# Builds Diecast families. Set DC_MANIFESTS, then include this file; docs/make.md is the manual.
# Apart from the settings below, every name here starts with dc_, dc- or DC_.

dc_root := $(patsubst %m4/,%,$(dir $(lastword $(MAKEFILE_LIST))))
dc_default_goal := $(.DEFAULT_GOAL)

ifeq ($(filter grouped-target,$(.FEATURES)),)
$(error Diecast needs GNU Make 4.3 or later, and this is $(MAKE_VERSION); install a newer one)
endif
ifeq ($(strip $(DC_MANIFESTS)),)
$(error DC_MANIFESTS is empty; list your manifests in it before you include diecast.mk)
endif

include $(dc_root)m4/settings.mk

## Stamps. A file that holds a command line changes when the command does.

.DELETE_ON_ERROR:
.PHONY: dc-force

dc_quote = '$(subst ','\'',$1)'
dc_say = $(if $(filter 1,$(V)),,@printf '  %-7s %s\n' $1 $(call dc_quote,$2);)

# $(eval $(call dc_stamp,FILE,VARIABLE)): a rule that keeps the variable's value in FILE.
define dc_stamp
ifneq ($$(strip $$($2)),$$(strip $$(file <$1)))
$1: dc-force
endif
$1:
	@mkdir -p $$(@D) && printf '%s\n' $$(call dc_quote,$$(strip $$($2))) >$$@
endef

## The generator. Make runs it first, and then starts again with the plan that it wrote.

dc_work := $(BUILD)/dc
dc_generate := M4=$(call dc_quote,$(M4)) DC_MAX_VARIANTS=$(call dc_quote,$(DC_MAX_VARIANTS)) \
    sh $(dc_root)m4/generate.sh $(BUILD) $(call dc_quote,$(strip $(VARIANTS))) $(DC_MANIFESTS)
dc_generator := $(wildcard $(addprefix $(dc_root)m4/*,.m4 .sh .awk))

$(eval $(call dc_stamp,$(dc_work)/generate.cmd,dc_generate))
$(dc_work)/plan.mk: $(dc_work)/generate.cmd $(DC_MANIFESTS) $(dc_generator)
	$(call dc_say,m4,$(DC_MANIFESTS))$(dc_generate)

# Not -include, which would build from a stale plan after the generator had failed.
ifneq ($(filter-out clean distclean,$(or $(MAKECMDGOALS),default)),)
include $(dc_work)/plan.mk
endif

## What the including makefile uses

DC_HEADERS := $(dc_families:%=$(BUILD)/include/%.h) $(dc_families:%=$(BUILD)/include/%.def)
DC_ARCHIVES := $(dc_families:%=$(BUILD)/lib/lib%.a) $(BUILD)/lib/libdiecast.a
DC_SHARED_LIBRARIES := $(DC_ARCHIVES:.a=.so)
DC_CFLAGS := -I$(BUILD)/include -I$(dc_root)host/include -iquote .
DC_SYSTEM_LIBS := $(DC_OPENMP) -pthread -ldl -lm
DC_LDLIBS := $(DC_ARCHIVES) $(DC_SYSTEM_LIBS)

include $(dc_root)m4/compile.mk

# The plan's rule has written these already. This one brings back any that are deleted.
ifneq ($(dc_families),)
$(DC_HEADERS) $(dc_generated) &: | $(dc_work)/generate.cmd
	$(call dc_say,m4,$(DC_MANIFESTS))$(dc_generate)
endif

.DEFAULT_GOAL := $(dc_default_goal)
