#include "attributes.h"

#include <stdio.h>
#include <stdlib.h>

enum { MOST_ELEMENTS = 64, LONGEST_TEXT = 100 };

/* Each code's word for a kernel, and SWIFT's support over h. */
static const struct {
    const char *name, *in_swift, *in_gadget;
    int in_gizmo;
    double gamma;
} known[] = {{"sph", "Cubic spline (M4)", "CUBIC_SPLINE_KERNEL", 3, 1.825742},
             {"quartic", "Quartic spline (M5)", NULL, 4, 2.018932},
             {"quintic", "Quintic spline (M6)", NULL, 5, 2.195775},
             {"wendland", "Wendland C2", "WENDLAND_C2_KERNEL", 6, 1.936492},
             {"wendland_c4", "Wendland C4", "WENDLAND_C4_KERNEL", 7, 2.207940},
             {"wendland_c6", "Wendland C6", "WENDLAND_C6_KERNEL", 9, 2.449490}};

/* Gives how many elements it has, or 0 if it is missing or too long. Close it either way. */
static int open_attribute(hid_t file, const char *group, const char *name, hid_t *attribute)
{
    *attribute = H5Aopen_by_name(file, group, name, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t space = H5Aget_space(*attribute);
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    H5Sclose(space);
    return count > 0 && count <= MOST_ELEMENTS ? (int)count : 0;
}

double number_in(hid_t file, const char *group, const char *name, int index, double fallback)
{
    double numbers[MOST_ELEMENTS];
    hid_t attribute = H5I_INVALID_HID;
    const bool is_read = open_attribute(file, group, name, &attribute) > index &&
                         H5Aread(attribute, H5T_NATIVE_DOUBLE, numbers) >= 0;
    H5Aclose(attribute);
    return is_read ? numbers[index] : fallback;
}

double number_at(hid_t file, const char *name, int index, double fallback)
{
    double numbers[MOST_ELEMENTS];
    const hid_t dataset = H5Dopen2(file, name, H5P_DEFAULT), space = H5Dget_space(dataset);
    const hssize_t count = H5Sget_simple_extent_npoints(space);
    const bool is_read =
        0 <= index && index < count && count <= MOST_ELEMENTS &&
        H5Dread(dataset, H5T_NATIVE_DOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, numbers) >= 0;
    H5Sclose(space);
    H5Dclose(dataset);
    return is_read ? numbers[index] : fallback;
}

bool is_from_gizmo(hid_t file)
{
    return H5Aexists_by_name(file, "Header", "GIZMO_version", H5P_DEFAULT) > 0 ||
           H5Aexists_by_name(file, "Header", "Kernel_Function_ID", H5P_DEFAULT) > 0;
}

bool is_from_phantom(hid_t file)
{
    return H5Lexists(file, "particles", H5P_DEFAULT) > 0 &&
           H5Lexists(file, "particles/xyz", H5P_DEFAULT) > 0;
}

/* "" if there is none. */
static void text_in(hid_t file, const char *group, const char *name, char text[LONGEST_TEXT])
{
    hid_t attribute = H5I_INVALID_HID;
    const bool is_single = open_attribute(file, group, name, &attribute) == 1;
    const hid_t stored = H5Aget_type(attribute), type = H5Tcopy(stored);
    char *held = NULL;
    *text = '\0';
    if (is_single && H5Tis_variable_str(type) > 0) {
        if (H5Aread(attribute, type, &held) >= 0 && held)
            (void)snprintf(text, LONGEST_TEXT, "%s", held);
        H5free_memory(held);
    } else if (is_single && H5Tget_class(type) == H5T_STRING &&
               H5Tset_size(type, LONGEST_TEXT) >= 0 && H5Tset_strpad(type, H5T_STR_NULLTERM) >= 0) {
        H5Aread(attribute, type, text);
    }
    H5Tclose(type);
    H5Tclose(stored);
    H5Aclose(attribute);
}

static bool has_option(hid_t file, const char *name)
{
    return name && H5Aexists_by_name(file, "Config", name, H5P_DEFAULT) > 0;
}

static void read_kernel(hid_t file, provenance *found)
{
    char code[LONGEST_TEXT], function[LONGEST_TEXT];
    text_in(file, "Header", "Code", code);
    text_in(file, "HydroScheme", "Kernel function", function);
    const bool is_swift =
        strcmp(code, "SWIFT") == 0 || H5Lexists(file, "HydroScheme", H5P_DEFAULT) > 0;
    const double id = number_in(file, "Header", "Kernel_Function_ID", 0, 0);
    const double gamma = number_in(file, "HydroScheme", "Kernel gamma", 0, 0);

    found->support = is_swift ? known[0].gamma : 1;
    found->convention = is_swift ? "SWIFT's" : "Gadget's";
    for (size_t k = 0; k < sizeof known / sizeof *known; k++) {
        if (is_swift ? strcmp(function, known[k].in_swift) == 0
                     : id == known[k].in_gizmo || has_option(file, known[k].in_gadget)) {
            found->kernel = known[k].name;
            found->support = is_swift ? known[k].gamma : 1;
        }
    }
    if (gamma > 0 && gamma < LARGEST_NUMBER) {
        found->support = gamma;
        found->convention = NULL;
    }
    found->has_unknown_kernel = !found->kernel && (*function || id != 0);
}

/* Gadget-4 halves a side so many times. It stores its options as numbers or as text. */
static double halvings_of(hid_t file, int axis)
{
    char name[] = "LONG_X_BITS", text[LONGEST_TEXT];
    name[strlen("LONG_")] = "XYZ"[axis];
    text_in(file, "Config", name, text);
    return number_in(file, "Config", name, 0, strtod(text, NULL));
}

dc_status read_conventions(hid_t file, const char *path, provenance *found)
{
    if (is_from_phantom(file)) {
        found->time = number_at(file, "header/time", 0, NAN);
        return DC_OK;
    }
    found->time = number_in(file, "Header", "Time", 0, NAN);
    found->redshift = number_in(file, "Header", "Redshift", 0, NAN);
    const double dimension = has_option(file, "ONEDIMS") ? 1
                             : has_option(file, "TWODIMS")
                                 ? 2
                                 : number_in(file, "Header", "Dimension", 0, 3);
    if (dimension != 3)
        return dc_fail(DC_BAD_ARGUMENTS,
                       "%s is a run in %g dimension%s, which has no column density; give one in 3",
                       path, dimension, dimension == 1 ? "" : "s");
    read_kernel(file, found);
    const double side = number_in(file, "Header", "BoxSize", 0, 0);
    for (int axis = X; axis <= Z; axis++)
        found->box[axis] =
            number_in(file, "Header", "BoxSize", axis, side) / exp2(halvings_of(file, axis));
    for (int axis = X; axis <= Z; axis++)
        if (!(found->box[axis] > 1 / LARGEST_NUMBER && found->box[axis] < LARGEST_NUMBER))
            memset(found->box, 0, sizeof found->box);
    return DC_OK;
}
