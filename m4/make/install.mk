# dc-install: the families, for programs that are built without Diecast. Part of diecast.mk.

dc_prefix = $(or $(PREFIX),/usr/local)$(if $(filter-out /%,$(PREFIX))$(word 2,$(PREFIX)),$(error \
    PREFIX must be an absolute path without blanks, not "$(PREFIX)"))

# $(call dc_installed,PATH), for the shell
dc_installed = $(call dc_quote,$(DESTDIR)$(dc_prefix)/$1)

# $(call dc_install,FOLDER,FILES)
dc_install = install -D -m 644 -t $(call dc_installed,$1) $2

# The libraries and the public headers.
dc_install_runtime = $(call dc_install,include,$(dc_root)host/include/diecast.h) && \
    $(call dc_install,include/diecast,$(dc_root)host/include/diecast/*.h) && \
    $(call dc_install,include/diecast/operations,$(dc_root)host/include/diecast/operations/*.h) && \
    $(call dc_install,lib,$(addprefix $(BUILD)/lib/libdiecast,.a .so.1)) && \
    ln -sf libdiecast.so.1 $(call dc_installed,lib/libdiecast.so)

# What a static link needs besides the family's archive: any family that it launches, and the
# system's libraries.
dc_private_libs = $(if $(dc_launched_archives),$(call dc_as_group, \
    $(patsubst $(BUILD)/lib/lib%.a,-l%,$(dc_launched_archives)) -l$1 -ldiecast)) \
    $(dc_system_libs)

# $(call dc_install_family,FAMILY). Its header and its .pc file are made in the folder $$staged.
dc_install_family = { $(dc_warn_of_missing_code) :; } && \
    awk -f $(dc_scripts)/amalgamate.awk $(BUILD)/include/$1.h >$$staged/$1.h && \
    printf '%s\n' prefix=$(call dc_quote,$(dc_prefix)) 'Name: $1' \
        'Description: A family of kernels, built by Diecast' 'Version: 0' \
        'Cflags: -I$${prefix}/include' 'Libs: -L$${prefix}/lib -l$1 -ldiecast' \
        'Libs.private: '$(call dc_quote,$(strip $(dc_private_libs))) >$$staged/$1.pc && \
    $(call dc_install,include,$$staged/$1.h $(BUILD)/include/$1.def) && \
    $(call dc_install,lib,$(addprefix $(BUILD)/lib/lib$1,.a .so)) && \
    $(call dc_install,lib/pkgconfig,$$staged/$1.pc)

dc-install: $(DC_ARCHIVES) $(DC_SHARED_LIBRARIES)
	$(call dc_say,install,$(dc_families) in $(DESTDIR)$(dc_prefix)) \
	staged=$(dc_work)/installed.$(dc_run) && mkdir $$staged && trap 'rm -r $$staged' EXIT && \
	$(dc_install_runtime) $(foreach dc_family,$(dc_families),&& $(call dc_install_family,$(dc_family)))
