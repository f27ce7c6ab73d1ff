# Builds Diecast families. Set DC_MANIFESTS, then include this file; docs/make.md is the manual.
# Apart from the settings, every name here starts with dc_, dc- or DC_.

dc_root := $(patsubst %m4/,%,$(dir $(lastword $(MAKEFILE_LIST))))
dc_scripts := $(dc_root)m4/scripts
dc_default_goal := $(.DEFAULT_GOAL)

ifeq ($(filter grouped-target,$(.FEATURES)),)
$(error Diecast needs GNU Make 4.3 or later, and this is $(MAKE_VERSION); install a newer one)
endif
ifeq ($(strip $(DC_MANIFESTS)),)
$(error DC_MANIFESTS is empty; list your manifests in it before you include diecast.mk)
endif

dc_comma := ,
dc_empty :=
dc_space := $(dc_empty) $(dc_empty)
dc_hash := \#

# $(call dc_check_path,WHAT,PATH,CHARACTERS) stops unless make and the shell take PATH as it is.
# CHARACTERS are those that this path cannot have, besides the ones that no path can.
dc_special_characters := " $$ % & ' ( ) * : ; < > ? [ \ ` |
dc_check_path = $(foreach dc_character,$(dc_special_characters) $3, \
    $(if $(findstring $(dc_character),$2), \
        $(error $1 is "$2", and make cannot use a path that has $(dc_character); rename it)))
$(call dc_check_path,the folder of Diecast,$(dc_root))
override DC_MANIFESTS := $(foreach dc_path,$(DC_MANIFESTS),$(or $(wildcard $(dc_path)),$(dc_path)))
$(foreach dc_path,$(DC_MANIFESTS),$(call dc_check_path,a manifest's path,$(dc_path),$(dc_hash) =))

# MAKEFILE_LIST is split at blanks.
ifeq ($(shell test -f $(dc_root)m4/make/settings.mk && echo found),)
$(error the folder of Diecast has a blank in its path, which make cannot use: \
    $(strip $(MAKEFILE_LIST)); rename it, or include it through a symbolic link)
endif
dc_version := $(subst ",,$(patsubst DC_VERSION=%,%,$(filter DC_VERSION=%, \
    $(subst DC_VERSION ",DC_VERSION=,$(file <$(dc_root)host/include/diecast.h)))))

# Empty if no goal needs a plan or a compiler.
dc_builds := $(filter-out clean distclean dc-list $(DC_PLAIN_GOALS),$(or $(MAKECMDGOALS),default))

include $(dc_root)m4/make/settings.mk

.DELETE_ON_ERROR:
.PHONY: dc_force dc-list dc-report dc-check dc-bench dc-tune dc-install dc-wolfram dc-ffi \
    dc-compile-commands dc-check-wisdom

dc_quote = '$(subst ','\'',$1)'

dc_options := $(filter-out --%,$(firstword -$(MAKEFLAGS)))

# A recipe writes $(dc_temporary), or names that start with it, and renames last. So a killed build
# leaves no half-written file, and two makes in one folder leave each other's files alone.
dc_run := $(if $(findstring n,$(dc_options)),dry,$(shell mktemp -u XXXXXX))
dc_temporary = $@.$(dc_run)
dc_publish = mv -f $(dc_temporary) $@
dc_clean_up = trap '[ $$? = 0 ] || rm -rf $(dc_temporary)*' EXIT; trap 'exit 130' HUP INT TERM;

# $(call dc_say,TOOL,SUBJECT) starts a recipe. It shows these in place of the command, unless V=1.
dc_is_silent := $(findstring s,$(dc_options))
dc_announce = $(if $(dc_is_silent),,printf '  %-9s %s\n' $1 $(call dc_quote,$2);)
dc_say = $(if $(filter 1,$(V)),,@$(dc_announce))$(dc_clean_up)

## Stamps. A file that holds a command line changes when the command does.

# $(eval $(call dc_stamp,FILE,VARIABLE)): a rule that keeps the variable's value in FILE.
define dc_stamp
ifneq ($$(strip $$($2)),$$(strip $$(file <$1)))
$1: dc_force
endif
$1:
	@mkdir -p $$(@D) && printf '%s\n' $$(call dc_quote,$$(strip $$($2))) >$$(dc_temporary) && \
	$$(dc_publish)
endef

## The generator. Make runs it first, and then starts again with the plan that it wrote.

dc_work := $(BUILD)/dc
dc_generator_settings := $(foreach dc_name,M4 DC_MAX_VARIANTS DC_BATCH_SIZE DC_CANDIDATE, \
    $(dc_name)=$(call dc_quote,$($(dc_name))))
dc_generate_into = $(dc_generator_settings) \
    sh $(dc_scripts)/generate.sh $1 $(call dc_quote,$(strip $(VARIANTS))) $(DC_MANIFESTS)
dc_generate := $(call dc_generate_into,$(BUILD))
dc_generator := $(wildcard $(dc_root)m4/generator/*.m4) \
    $(addprefix $(dc_scripts)/,generate.sh lines.awk split.awk variants.sh \
        $(addsuffix .awk,bounds conditions constants walk selection variants))

dc-list:
	@$(call dc_generate_into,--list)

ifneq ($(dc_builds),)
dc_state.generate := $(dc_generate) $(dc_version)
$(eval $(call dc_stamp,$(dc_work)/generate.cmd,dc_state.generate))

# $(call dc_plan_inputs,FILES): those that the plan should depend on. When make has just brought the
# plan up to date, a file that is still newer is dated in the future, and would restart it for ever.
dc_plan_inputs = $(filter-out $(if $(and $(MAKE_RESTARTS),$(wildcard $1)), \
    $(shell find -L $(wildcard $1) -newer $(dc_work)/plan.mk 2>/dev/null)),$1)
$(dc_work)/plan.mk: $(call dc_plan_inputs,$(dc_work)/generate.cmd $(DC_MANIFESTS) $(dc_generator))
	$(call dc_say,m4,$(DC_MANIFESTS))$(dc_generate)

# The generator explains a missing manifest.
$(filter-out $(wildcard $(DC_MANIFESTS)),$(DC_MANIFESTS)):

# Not -include, which would build from a stale plan after the generator had failed.
include $(dc_work)/plan.mk
endif

## What the including makefile uses

DC_HEADERS := $(dc_families:%=$(BUILD)/include/%.h) $(dc_families:%=$(BUILD)/include/%.def)
DC_ARCHIVES := $(dc_families:%=$(BUILD)/lib/lib%.a) $(BUILD)/lib/libdiecast.a
DC_SHARED_LIBRARIES := $(DC_ARCHIVES:.a=.so)
DC_STANDALONE_LIBRARIES := $(dc_families:%=$(BUILD)/standalone/lib%.so)
DC_REFERENCE_ARCHIVES := $(strip $(foreach dc_family,$(dc_families), \
    $(if $(dc_reference.$(dc_family)),$(BUILD)/lib/lib$(dc_family)_reference.a)))

# The toolkit's headers come before the current folder, which may have files of the same names.
dc_public_includes := -I$(BUILD)/include -I$(dc_root)host/include
DC_CFLAGS := $(dc_public_includes) -iquote $(dc_root)host/include -iquote .
DC_CFLAGS_FOR_NVCC := $(dc_public_includes) -I.

# A host function may launch any other family, so the linker must go back to earlier archives.
dc_as_group = -Wl,--start-group $1 -Wl,--end-group
dc_system_libs := $(DC_LIBS) $(dc_sanitizers) $(DC_OPENMP) -pthread -ldl -lm
DC_LDLIBS = $(dc_check_prerequisites)$(call dc_as_group,$(DC_ARCHIVES)) $(dc_system_libs)
DC_LDLIBS_FOR_NVCC = $(dc_check_prerequisites)$(DC_ARCHIVES) $(DC_LIBS) \
    $(addprefix -Xcompiler=,$(DC_OPENMP) -pthread) -ldl -lm

# In a rule above the include, $(DC_ARCHIVES) was empty, and the program would silently go stale.
# An exported variable is expanded for every recipe, so this keeps to those that make a program from
# a source that names a family's header.
dc_check_prerequisites = $(if $(and $(filter-out %.o $(BUILD)/%,$@),$(strip $(dc_headers_named))), \
    $(if $(filter %.a,$^ $|),,$(warning $@ links the families, but does not depend on them; \
    put $$(DC_ARCHIVES) in its rule, below the include)))
dc_headers_named = $(foreach dc_source,$(filter %.c %.cu %.cpp,$^), \
    $(foreach dc_family,$(dc_families),$(findstring $(dc_family).h,$(file <$(dc_source)))))

ifneq ($(dc_builds),)
include $(patsubst %,$(dc_root)m4/make/%.mk, \
    archs commands recipes runtime families entries harness install wolfram ffi editor)

# The empty rule spares make a search for ways to remake each dependency file.
dc_dependency_files := $(wildcard $(dc_dependents:=.d))
$(dc_dependency_files): ;
include $(dc_dependency_files)

# If the toolkit has moved, dependency files name sources that are gone. -MP excuses only headers.
$(filter %.c,$(foreach dc_file, \
    $(filter $(dc_toolkit_work)/% $(addprefix %/dc_,link.o.d tensors.o.d ffi.o.d), \
        $(dc_dependency_files)),$(file <$(dc_file)))):

# The plan's rule has written these already. This one brings back any that are deleted.
dc_generated += $(DC_HEADERS)
$(dc_generated): | $(dc_work)/generated ;
$(dc_work)/generated: $(if $(filter-out $(wildcard $(dc_generated)),$(dc_generated)),dc_force)
	$(call dc_say,m4,$(DC_MANIFESTS))$(dc_generate)
endif

# A bare export would expand these for every recipe, and some run commands or stop the build.
unexport $(filter dc_%,$(.VARIABLES))

.DEFAULT_GOAL := $(dc_default_goal)
