/* What the parts of the runtime share. */
#ifndef DIECAST_RUNTIME_H
#define DIECAST_RUNTIME_H

#include "diecast/family.h"

/* error.c */

enum { DC_MESSAGE_SIZE = 2048 };

/* Text that is cut short, never overrun. Start from {0}. */
typedef struct {
    char text[DC_MESSAGE_SIZE];
    size_t length;
} dc_message;

/* It changes whenever this thread's message is set. */
unsigned dc_failure_count(void);

void dc_append(dc_message *message, const char *format, ...) DC_PRINTF(2, 3);

/* Puts the variant's name before this thread's message, unless status is DC_OK; returns status. */
dc_status dc_blame(const dc_call *call, dc_status status);

/* The same, with the name of the pass unless it is the first. */
dc_status dc_blame_pass(const dc_call *call, int pass, dc_status status);

/* lookup.c */

/* The place of a variant's value among those of an axis. */
int dc_position_of(const dc_family *family, int id, const dc_family_axis *axis);

/* A number from 0 that TUNE siblings share with no other variant. */
int dc_answer_of(const dc_family *family, int id);

/* The id of a whole name with its values in order, or 0. It sets no message. */
int dc_id_of_name(const dc_family *family, const char *name);

/* Lists of positions have one for each axis, or this where none has been chosen. */
enum { DC_UNSET = -1 };

/* Steps the free axes on, in order of id. After the last step they are 0 again, and it is false. */
bool dc_next_positions(const dc_family *family, const bool *is_free, int *positions);

/* The id, or 0, with what is unset filled in: defaults, but for TUNE axes the first values that are
 * built, or failing that, the first that exist. */
int dc_complete(const dc_family *family, const int *given);

/* DC_OK if id is a built variant, or else why not. */
dc_status dc_require_built(const dc_family *family, int id);

/* Sets the message, keeps it for a call of id 0, and returns 0. */
int dc_fail_lookup(const dc_family *family, const dc_message *message);

void dc_list_values(dc_message *message, const dc_family_axis *axis);

/* term.c */

dc_status dc_read_term(const dc_family *family, const char *term, int *positions);

/* backend.c */

typedef struct {
    dc_backend backend;  /* DIECAST_BACKEND */
    dc_isa isa;          /* the CPU's best, or DIECAST_ISA */
    bool check_pointers; /* DIECAST_CHECK */
    bool trace;          /* DIECAST_TRACE */
} dc_settings;

/* Reads the environment, the first time. dc_resolve does so too. */
dc_status dc_read_settings(void);

/* Valid once they have been read. Only the harness, which has one thread, changes them. */
dc_settings *dc_get_settings(void);

/* How a back end other than CUDA uses the processor, such as "avx2". */
const char *dc_cpu_mode(dc_backend backend);

/* Replaces DC_DEFAULT by a back end, for code that was built for the given ones. */
dc_status dc_resolve(dc_where *where, bool has_cuda, bool has_cpu);

/* dc_resolve for the back ends that the runtime itself was built with. */
dc_status dc_resolve_alone(dc_where *where);

/* identity.c: what a row of wisdom holds for. Each takes a back end that has been resolved. */

enum { DC_DEVICE_SIZE = 160 };

typedef struct {
    char text[DC_DIGEST_SIZE + 1];
} dc_hash;

/* Of a built variant: its sources and flags, its values, and the manifest's geometry. */
dc_hash dc_hash_code(const dc_family *family, int id, dc_backend backend);

const char *dc_compiler_of(const dc_family *family, dc_backend backend);

/* The model of this machine's processor. */
const char *dc_processor(void);

/* The current GPU, or the processor with the instruction set in use. */
dc_status dc_identify_device(dc_backend backend, char name[DC_DEVICE_SIZE]);

/* geometry.c */

/* Checks a pass's geometry, and turns the count of a COVER into blocks. */
dc_status dc_settle_geometry(const dc_pass *pass, dc_geometry *geometry);

/* arrays.c */

size_t dc_array_count(const dc_call *call);
void *dc_array_pointer(const dc_array *array);
void dc_point_array(const dc_array *array, void *pointer);

/* Refuses a length that is negative or too large for memory. The sizes below rely on it. */
dc_status dc_check_lengths(const dc_call *call);
size_t dc_array_bytes(const dc_array *array);
size_t dc_scratch_bytes(const dc_call *call);

/* Refuses NULL for an array that is needed. */
dc_status dc_check_pointers(const dc_call *call);

/* For DIECAST_CHECK: refuses an array that the call's back end cannot reach. */
dc_status dc_check_residence(const dc_call *call, const dc_array *array);

/* Points the SCRATCH arrays into buffer, if it will do. */
dc_status dc_place_scratch(const dc_call *call, dc_buffer buffer);

/* call.c */

/* Sends a call, which has its family, id, args and action, through the variant's binder. */
dc_status dc_bind(dc_call *call);

/* The same, for an action that needs no back end. It never touches CUDA. */
dc_status dc_bind_on_host(dc_call *call);

/* An action that asks whether the device could run the call, and does no more. */
dc_status dc_check_device(const dc_call *call);

/* What runs on a back end other than CUDA. */
const dc_cpu_code *dc_choose_cpu_code(const dc_variant *variant, dc_backend backend);

/* Starts a checked call on its back end. */
dc_status dc_start(const dc_call *call);

/* run.c */

/* Starts a call whose arrays are all there, on copies of those that are marked, by their order in
 * the call. Without scratch.memory it brings its own. It waits if it has anything to free. */
dc_status dc_run_copying(const dc_call *call, const bool *is_copied, dc_buffer scratch);

/* cuda_launch.c */

/* Loads the variant into the current context. It needs no arguments. */
dc_status dc_cuda_prepare(const dc_call *call);

/* Whether the current device has the code and the room for every pass. */
dc_status dc_cuda_check(const dc_call *call);

/* Enqueues the passes, once they have all passed dc_cuda_check. */
dc_status dc_cuda_launch(const dc_call *call);

/* host_function.c */

bool dc_is_hosted(const dc_call *call);

/* Readies the variant's host function for the current context. It needs no arguments. */
dc_status dc_host_prepare(const dc_call *call);

dc_status dc_host_launch(const dc_call *call);

/* host_memory.c */

/* root has the folders proc and sys, and is "" outside the tests. */
size_t dc_host_memory_left(const char *root);

/* memory.c */

/* dc_alloc and dc_upload with a status: host may be NULL. */
dc_status dc_allocate(dc_where where, const void *host, size_t bytes, void **memory);

#endif
