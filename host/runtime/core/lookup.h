/* Converts between variants' names, axis values and ids. Nothing here starts CUDA.
 *
 * A position is the index of a value among the values of its axis. A list of positions has one
 * entry for each axis. */
#ifndef DIECAST_CORE_LOOKUP_H
#define DIECAST_CORE_LOOKUP_H

#include "core/error.h"

/* In a list of positions, marks an axis for which no value has been chosen. */
enum { DC_UNSET = -1 };

/* family.h says what a cell is. */
int64_t dc_cell_of(const dc_family *family, int id);
int64_t dc_cell_at(const dc_family *family, const int *positions);
int dc_position_in(const dc_family *family, int64_t cell, int axis);
int dc_position_of(const dc_family *family, int id, const dc_family_axis *axis);

/* The id of the variant in a cell, or 0 if there is none. */
int dc_id_in(const dc_family *family, int64_t cell);

/* A number that identifies an answer: siblings share it, and no other variant has it. */
int64_t dc_answer_in(const dc_family *family, int64_t cell);
int64_t dc_answer_of(const dc_family *family, int id);

/* Whether a cell meets every REQUIRE. With a SEARCH, it may still have no variant. */
bool dc_is_allowed(const dc_family *family, int64_t cell);

/* The position of the value whose name is these characters, in any case, or DC_UNSET. */
int dc_position_of_value(const dc_family_axis *axis, const char *name, size_t length);

/* The cell of a full name, which has every value in the order of the axes. Returns -1 for any other
 * text, and sets no message. */
int64_t dc_cell_of_name(const dc_family *family, const char *name);

/* Writes the full name of a cell. The generator refuses longer ones. */
enum { DC_NAME_SIZE = 1001 };
void dc_spell_cell(const dc_family *family, int64_t cell, char name[DC_NAME_SIZE]);

/* Advances the axes that is_free marks to the next combination, in order of id. After the last
 * combination it resets them to 0 and returns false. */
bool dc_next_positions(const dc_family *family, const bool *is_free, int *positions);

/* Fills in the unset positions, and returns the variant's id, or 0 if REQUIRE excludes it. An AXIS
 * or a FLAG gets its default. The TUNE axes get the first combination that is built, or else the
 * first that exists. */
int dc_complete(const dc_family *family, const int *given);

/* Whether id is a built variant that a PEER statement names. */
bool dc_is_peer(const dc_family *family, int id);

/* Returns DC_OK if id is a built variant that this runtime can call, or else the reason. */
dc_status dc_require_built(const dc_family *family, int id);

/* Sets this thread's message and returns 0. A later launch of id 0 repeats the message. */
int dc_fail_lookup(const dc_family *family, const dc_message *message);

/* Appends a list of the axis's values, such as "op is plus or times". */
void dc_list_values(dc_message *message, const dc_family_axis *axis);

#endif
