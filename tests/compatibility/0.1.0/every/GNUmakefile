app:
DC_MANIFESTS := every.m4 plain.m4
DC_BATCH_SIZE := 16
include $(ROOT)/m4/diecast.mk

app: app.c $(DC_ARCHIVES)
	$(CC) $(DC_CFLAGS) -o $@ app.c $(DC_LDLIBS)
