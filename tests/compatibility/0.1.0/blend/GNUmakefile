app:
DC_MANIFESTS := blend.m4
include $(ROOT)/m4/diecast.mk

app: app.c $(DC_ARCHIVES)
	$(CC) $(DC_CFLAGS) -o $@ app.c $(DC_LDLIBS)
