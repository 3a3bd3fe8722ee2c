/* Placing files by the _x0_y0 in their names. The names do not say whether neighbours share their
 * edge, nor whether y counts from the north, so the samples along the edges are asked. */
#include "base/path.h"
#include "heightmap/mosaic/pieces.h"

#include <math.h>
#include <string.h>

enum { MOST_DIGITS = 4, X = 0, Y = 1 };

typedef struct cell {
    long at[2];
} cell;

/* Reads such as "x12" or "Y-3". Returns the end, or NULL. */
static const char *read_index(const char *text, char letter, long *index)
{
    if (text_lower(*text) != letter)
        return NULL;
    const size_t digits = strspn(text + 1 + (text[1] == '-'), "0123456789");
    if (digits == 0 || digits > MOST_DIGITS)
        return NULL;
    char *end;
    *index = strtol(text + 1, &end, 10);
    return end;
}

/* The last in the name counts. The row may come first, as in Gaea's _y0_x1. */
static bool read_cell(const piece *file, cell *found)
{
    static const char LETTERS[] = "xy", SEPARATORS[] = "_-. ";
    const char *name = path_name(file->path);
    for (size_t i = strlen(name); i-- > 0;) {
        if (i > 0 && !strchr(SEPARATORS, name[i - 1]))
            continue;
        const size_t first = text_lower(name[i]) == 'y', second = 1 - first;
        const char *rest = read_index(name + i, LETTERS[first], &found->at[first]);
        if (rest &&
            read_index(rest + strspn(rest, SEPARATORS), LETTERS[second], &found->at[second]))
            return true;
    }
    return false;
}

bool piece_is_numbered(const piece *file)
{
    return read_cell(file, &(cell){{0, 0}});
}

static size_t side_of(const xm_heightmap *map, size_t axis)
{
    return axis == X ? map->width : map->height;
}

/* ---- Asking the edges ----------------------------------------------------------------------- */

typedef enum verdict { UNKNOWN, NO, YES } verdict;

typedef struct joints {
    verdict overlapping; /* neighbours share a line of samples */
    verdict reversed;    /* y counts from the south */
} joints;

/* A file's outer two lines at each end of an axis. */
enum { FIRST, SECOND, LAST_BUT_ONE, LAST, LINES };

static bool read_lines(mosaic *work, const piece *file, size_t axis, float *lines)
{
    xm_heightmap map;
    const bool ok = piece_read(work, file, true, &map);
    const size_t side = side_of(&file->header, axis), length = side_of(&file->header, 1 - axis);
    const size_t numbers[LINES] = {0, 1, side - 2, side - 1};
    for (size_t line = 0; ok && line < LINES; line++)
        for (size_t i = 0; i < length; i++)
            lines[line * length + i] = axis == X ? map.samples[i * map.width + numbers[line]]
                                                 : map.samples[numbers[line] * map.width + i];
    free(map.samples);
    return ok;
}

static double difference(const float *a, const float *b, size_t length)
{
    double sum = 0;
    for (size_t i = 0; i < length; i++)
        if (!isnan(a[i] - b[i]))
            sum += fabsf(a[i] - b[i]);
    return sum;
}

/* Edges that are alike show a shared line, unless the ground is flat or mirrored there. */
static verdict judge_overlap(const float *before, const float *after, size_t length)
{
    const float *end = before + LAST * length, *inner = before + LAST_BUT_ONE * length;
    const double gap = difference(end, after, length);
    const double step =
        (difference(inner, end, length) + difference(after, after + length, length)) / 2;
    if (gap > step / 4)
        return NO;
    return difference(inner, after + length, length) > step / 4 ? YES : UNKNOWN;
}

/* `low` and `high` are neighbours along the axis, in the order of their numbers. */
static bool ask_pair(mosaic *work, const piece *low, const piece *high, size_t axis, joints *found)
{
    const size_t length = side_of(&low->header, 1 - axis);
    float *before = array_new(2 * LINES * length, sizeof *before);
    if (!before)
        return report_no_memory(work->report);
    float *after = before + LINES * length;
    const bool ok = read_lines(work, low, axis, before) && read_lines(work, high, axis, after);
    if (ok && axis == Y && !found->reversed) {
        const double down = difference(before + LAST * length, after, length);
        const double up = difference(after + LAST * length, before, length);
        if (up < down / 4)
            found->reversed = YES;
        else if (down < up / 4)
            found->reversed = NO;
    }
    if (ok && !found->overlapping) {
        if (axis == Y && found->reversed == YES)
            found->overlapping = judge_overlap(after, before, length);
        else
            found->overlapping = judge_overlap(before, after, length);
    }
    free(before);
    return ok;
}

static const piece *piece_at(const mosaic *work, const cell *cells, cell wanted)
{
    for (size_t i = 0; i < work->count; i++)
        if (cells[i].at[X] == wanted.at[X] && cells[i].at[Y] == wanted.at[Y])
            return &work->pieces[i];
    return NULL;
}

/* The first pair nearly always settles both. A few more are asked where it is sea. */
static bool ask_edges(mosaic *work, const cell *cells, joints *found)
{
    enum { MOST_PAIRS = 32 };
    for (size_t axis = X; axis <= Y; axis++) {
        size_t asked = 0;
        for (size_t i = 0; i < work->count && asked < MOST_PAIRS; i++) {
            if (found->overlapping && (axis == X || found->reversed))
                break;
            cell next = cells[i];
            next.at[axis]++;
            const piece *high = piece_at(work, cells, next);
            if (!high)
                continue;
            if (!ask_pair(work, &work->pieces[i], high, axis, found))
                return false;
            asked++;
        }
    }
    /* Tiles that share their edges have 2^n + 1 samples, or some other odd number. */
    if (!found->overlapping)
        found->overlapping = work->pieces[0].header.width % 2 ? YES : NO;
    if (!found->reversed)
        found->reversed = work->options.flip_rows ? YES : NO;
    return true;
}

/* ---- Laying out ----------------------------------------------------------------------------- */

static bool check_fit(const mosaic *work, const cell *cells)
{
    for (size_t i = 0; i < work->count; i++) {
        for (size_t j = 0; j < i; j++) {
            const piece *a = &work->pieces[i], *b = &work->pieces[j];
            const bool same_column = cells[i].at[X] == cells[j].at[X];
            const bool same_row = cells[i].at[Y] == cells[j].at[Y];
            if (same_column && same_row)
                return report_error(work->report, IN_FILE(a->path),
                                    "its name gives it the same place in the mosaic as %s",
                                    b->path);
            if ((same_column && a->header.width != b->header.width) ||
                (same_row && a->header.height != b->header.height))
                return report_error(work->report, IN_FILE(a->path),
                                    "it is %zu x %zu, which does not fit %s, of %zu x %zu, in the "
                                    "same %s",
                                    a->header.width, a->header.height, b->path, b->header.width,
                                    b->header.height, same_row ? "row" : "column");
        }
    }
    return true;
}

/* A column or row that has no file is as large as the largest that has. */
static bool lay_out(mosaic *work, const cell *cells, size_t axis, size_t shared)
{
    long first = cells[0].at[axis], last = first;
    size_t largest = 0;
    for (size_t i = 0; i < work->count; i++) {
        first = MIN_OF(first, cells[i].at[axis]);
        last = MAX_OF(last, cells[i].at[axis]);
        largest = MAX_OF(largest, side_of(&work->pieces[i].header, axis));
    }
    const size_t count = (size_t)(last - first) + 1;
    size_t *starts = array_zeroed(count + 1, sizeof *starts);
    if (!starts)
        return report_no_memory(work->report);
    for (size_t i = 0; i < work->count; i++)
        starts[cells[i].at[axis] - first + 1] = side_of(&work->pieces[i].header, axis);
    for (size_t i = 1; i <= count; i++)
        starts[i] = starts[i - 1] + (starts[i] ? starts[i] : largest) - shared;
    for (size_t i = 0; i < work->count; i++) {
        if (axis == X)
            work->pieces[i].x = starts[cells[i].at[X] - first];
        else
            work->pieces[i].y = starts[cells[i].at[Y] - first];
    }
    free(starts);
    return true;
}

static bool place_cells(mosaic *work, cell *cells)
{
    joints found = {UNKNOWN, UNKNOWN};
    if (!check_fit(work, cells) || !ask_edges(work, cells, &found))
        return false;
    report_note(work->report, NOWHERE,
                "the files are joined by their names, with edges that %s and y0 in the %s",
                found.overlapping == YES ? "overlap by a sample" : "abut",
                found.reversed == YES ? "south" : "north");
    for (size_t i = 0; found.reversed == YES && i < work->count; i++)
        cells[i].at[Y] = -cells[i].at[Y];
    const size_t shared = found.overlapping == YES;
    return lay_out(work, cells, X, shared) && lay_out(work, cells, Y, shared);
}

bool place_by_names(mosaic *work)
{
    cell *cells = array_zeroed(work->count, sizeof *cells);
    if (!cells)
        return report_no_memory(work->report);
    for (size_t i = 0; i < work->count; i++)
        read_cell(&work->pieces[i], &cells[i]);
    const xm_heightmap *first = &work->pieces[0].header;
    work->whole = (xm_heightmap){.spacing_x = first->spacing_x, .spacing_z = first->spacing_z};
    const bool ok = place_cells(work, cells);
    free(cells);
    return ok;
}
