#include "tuner/siblings.h"

#include <stdlib.h>

#include "allocation.h"
#include "core/conditions.h"
#include "core/lookup.h"

static int compare_cells(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

static int64_t without_search(const dc_family *table, int64_t cell)
{
    for (int a = 0; table->is_searched && a < table->axis_count; a++)
        cell -= table->is_searched[a] ? dc_position_in(table, cell, a) * table->strides[a] : 0;
    return cell;
}

/* Returns false if some axis is open. */
static bool get_positions(const sibling_space *self, const int *point, int *positions)
{
    bool is_whole = true;
    for (int a = 0; a < self->table->axis_count; a++)
        if (self->table->axes[a].kind != DC_TUNE)
            positions[a] = dc_position_in(self->table, self->answer, a);
    for (int i = 0; i < self->where.axis_count; i++) {
        positions[self->axes[i]] = point[i] == OPEN_INDEX ? DC_UNSET : self->positions[i][point[i]];
        is_whole &= point[i] != OPEN_INDEX;
    }
    return is_whole;
}

static bool may_allow(const void *context, const int *point)
{
    const sibling_space *self = context;
    int positions[self->table->axis_count];
    const bool is_whole = get_positions(self, point, positions);
    if (dc_unmet_requirement(self->table, positions))
        return false;
    return !is_whole ||
           bsearch(&(int64_t){without_search(self->table, dc_cell_at(self->table, positions))},
                   self->listed, (size_t)self->listed_count, sizeof *self->listed, compare_cells);
}

/* A manifest lists an axis's default first, whatever its size. */
static bool order_values(sibling_space *self, int i)
{
    const dc_family_axis *axis = &self->table->axes[self->axes[i]];
    int64_t *keys = calloc((size_t)axis->size, sizeof *keys);
    self->sizes[i] = axis->size;
    self->positions[i] = calloc((size_t)axis->size, sizeof(int));
    self->indices[i] = calloc((size_t)axis->size, sizeof(int));
    const bool has_memory = keys && self->positions[i] && self->indices[i];
    for (int p = 0; has_memory && p < axis->size; p++)
        keys[p] = axis->values[p].number * ((int64_t)1 << 32) + p;
    if (has_memory)
        qsort(keys, (size_t)axis->size, sizeof *keys, compare_cells);
    for (int index = 0; has_memory && index < axis->size; index++)
        self->indices[i][self->positions[i][index] = (int)(keys[index] & INT32_MAX)] = index;
    free(keys);
    return has_memory;
}

dc_status open_siblings(sibling_space *self, const dc_family *table)
{
    const size_t count = (size_t)table->axis_count;
    *self = (sibling_space){.table = table,
                            .axes = calloc(count, sizeof(int)),
                            .sizes = calloc(count, sizeof(int)),
                            .positions = calloc(count, sizeof(int *)),
                            .indices = calloc(count, sizeof(int *)),
                            .listed = calloc((size_t)table->count, sizeof(int64_t))};
    self->combinations = 1;
    self->where = (space){0, self->sizes, may_allow, self};
    bool has_memory = self->axes && self->sizes && self->positions && self->indices && self->listed;
    for (int a = 0; has_memory && a < table->axis_count; a++) {
        if (table->axes[a].kind == DC_TUNE) {
            self->combinations *= table->axes[a].size;
            self->axes[self->where.axis_count] = a;
            has_memory = order_values(self, self->where.axis_count++);
        }
    }
    return has_memory ? DC_OK : refuse_for_memory();
}

void close_siblings(sibling_space *self)
{
    for (int i = 0; i < self->where.axis_count; i++) {
        free(self->positions[i]);
        free(self->indices[i]);
    }
    free(self->axes);
    free(self->sizes);
    free(self->positions);
    free(self->indices);
    free(self->listed);
}

void choose_answer(sibling_space *self, const job *group, int count)
{
    self->answer = dc_answer_of(self->table, group->id);
    self->listed_count = count;
    for (int i = 0; i < count; i++)
        self->listed[i] = without_search(self->table, dc_cell_of(self->table, group[i].id));
    qsort(self->listed, (size_t)count, sizeof *self->listed, compare_cells);
}

int64_t cell_of_point(const sibling_space *self, const int *point)
{
    int positions[self->table->axis_count];
    get_positions(self, point, positions);
    return dc_cell_at(self->table, positions);
}

bool point_of_cell(const sibling_space *self, int64_t cell, int *point)
{
    for (int i = 0; i < self->where.axis_count; i++)
        point[i] = self->indices[i][dc_position_in(self->table, cell, self->axes[i])];
    return dc_answer_in(self->table, cell) == self->answer && may_allow(self, point);
}
