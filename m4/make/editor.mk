# The goal dc-compile-commands: a compilation database, from which clangd learns how to read each
# source of a family. Part of diecast.mk.

dc_editor_flags.kernel := -x c -std=c11 -D_DEFAULT_SOURCE -I$(dc_root)kernels/include/cpu \
    -Wno-undefined-internal
dc_editor_flags.host := -x c -std=c11 -D_DEFAULT_SOURCE -DDC_AS_HOST \
    $(addprefix -idirafter ,$(dc_cuda_includes))
dc_editor_flags.cuda := -x cuda --cuda-path=$(dc_cuda_root) -nocudalib -Wno-unknown-cuda-version

# $(call dc_command_for,FILE,FLAGS): a line of the list that compile_commands.awk reads.
dc_command_for = $(file >>$(dc_command_list),$1 cc $(strip $2) -c $1)
dc_command_list := $(dc_work)/commands.$(dc_run).list

# $(call dc_source_command,FAMILY,ID KIND PATH,FLAGS)
dc_source_command = $(if $(word 3,$2),$(call dc_command_for,$(call dc_in_folder,$1,$(word 3,$2)), \
    $(dc_editor_flags.$(word 2,$2)) $3 $(dc_toolkit_first) $(dc_includes) -iquote $(dc_folder.$1) \
    -iquote $(dc_work)/$1 -iquote . $(CPPFLAGS) $(dc_operations_flag) \
    -include $(dc_work)/$1/dc_editor_$(firstword $2).h))

# $2 is the id of the variant that the family's other sources are read as.
dc_family_commands = \
    $(foreach dc_item,$(dc_edited.$1),$(call dc_source_command,$1,$(subst :, ,$(dc_item)))) \
    $(call dc_source_command,$1,$2 kernel $(dc_reference.$1),-DDC_AS_REFERENCE) \
    $(call dc_source_command,$1,$2 kernel $(dc_hooks.$1),-DDC_AS_HOOKS) \
    $(call dc_source_command,$1,$2 kernel $(dc_cpu_source.$1),-DDC_ISA=portable)

# Without commands of their own, the project's programs would get those of the nearest kernel.
dc_all_commands = $(file >$(dc_command_list)) \
    $(foreach dc_family,$(dc_families),$(if $(dc_edited.$(dc_family)),$(call \
        dc_family_commands,$(dc_family),$(firstword $(subst :, ,$(dc_edited.$(dc_family))))))) \
    $(foreach dc_source,$(wildcard *.c *.cpp),$(call dc_command_for,./$(dc_source),$(DC_CFLAGS) $(CPPFLAGS)))

# clangd looks in the current folder, where another tool may have put a database of its own.
dc_database := $(BUILD)/compile_commands.json
dc-compile-commands: $(dc_work)/generated
	$(call dc_say,json,$(dc_database))$(dc_all_commands) \
	DC_FOLDER=$(call dc_quote,$(CURDIR)) awk -f $(dc_scripts)/compile_commands.awk $(dc_command_list) \
	    >$(dc_database).$(dc_run) && rm $(dc_command_list) && \
	mv -f $(dc_database).$(dc_run) $(dc_database) && \
	if [ ! -e compile_commands.json ]; then ln -sf $(dc_database) compile_commands.json; \
	elif [ ! compile_commands.json -ef $(dc_database) ]; then echo 'compile_commands.json is' \
	    'another database, and is left as it is; remove it, or merge $(dc_database) into it' >&2; fi
