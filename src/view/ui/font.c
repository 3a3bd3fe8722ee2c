/* The font's strokes, and painting them. */
#include "view/ui/font.h"

#include <math.h>
#include <string.h>

#include "base/array.h"

/* A point is two hex digits, x from 0 to 6 and y downwards: capitals run from 0 to A, small letters
 * from 3, and tails reach D. A point after '*' bends the stroke as a quadratic curve's control
 * point does, and a space lifts the pen. */
static const char *const GLYPHS[FONT_BOX - FONT_FIRST + 1] = {
    "",
    "3036 393A",
    "2023 4043",
    "211A 514A 0464 0767", /* space ! " # */
    "62*5131*0103*053535*6567*6939*1908 303B",
    "10*0001*031313*2321*2010 57*4748*4A5A*6A68*6757 5119",
    "6A24*1312*1030*5052*5334*0507*0A3A*5A66",
    "3033", /* $ % & ' */
    "40*2326*294C",
    "20*4346*492C",
    "3137 0266 6206",
    "3339 0666", /* ( ) * + */
    "393A2C 494A2C",
    "1656",
    "393A4A4939",
    "501B", /* , - . / */
    "30*0005*0A3A*6A65*6030 2644",
    "12303A 1A5A",
    "01*1030*6063*64460A6A", /* 0 1 2 */
    "01*1030*6062*6535 2535*6567*6A3A*1A09",
    "4A400767",
    "60100434*6467*6A3A*1A09",
    "5040*0005*0A3A*6A67*6434*1406",
    "00602A", /* 6 7 */
    "35*0502*0030*6062*6535*0507*0A3A*6A67*6535",
    "1A2A*6A65*6030*0003*0636*5664",
    "3334444333 393A4A4939",
    "3334444333 393A2C 494A2C",
    "630669",
    "0464 0868", /* : ; < = */
    "036609",
    "01*1030*6062*6444*353637 393A",        /* > ? */
    "64*2427*2949*696764*6131*0106*0C4C5C", /* @ */
    "0A306A 1757",
    "0A0030*6062*653505 35*6567*6A3A0A",
    "61*5040*0005*0A4A*5A69",
    "000A2A*6A65*602000",
    "60000A6A 0555",
    "60000A 0555",
    "61*5040*0005*0A3A*5A696535",
    "000A 606A 0565",
    "1050 303A 1A5A",
    "205057*5A3A*1A09",
    "000A 6006 246A",
    "000A6A",
    "0A0036606A",
    "0A006A60",
    "30*0005*0A3A*6A65*6030",
    "0A0030*6063*663606",
    "30*0005*0A3A*6A65*6030 386C",
    "0A0030*6062*653505 356A",
    "61*5030*0002*0435*6668*6A3A*1A09",
    "0060 303A",
    "0007*0A3A*6A6760",
    "003A60",
    "001A345A60",
    "006A 600A",
    "003560 353A",
    "00600A6A",
    "50202C5C",
    "105B",
    "10404C1C",
    "043064",
    "0C6C",
    "2042", /* [ \ ] ^ _ ` */
    "14*2333*63666A 6636*0608*0A2A*5A68",
    "000A 05*1333*6366*6A3A*1A08",
    "64*5343*0306*0A4A*5A69",
    "606A 65*5333*0306*0A3A*5A68",
    "0666*6333*0306*0A4A*5A69",
    "6050*30323A 1363",
    "636A*6D3D*2D1C 65*5333*0306*0A3A*5A68",
    "000A 05*1333*63666A",
    "13333A 1A5A 3031",
    "13434B*4D2D1D 4041",
    "101A 5317 366A",
    "103038*3A5A6A",
    "030A 04*1323*33353A 34*4353*63656A",
    "030A 05*1333*63666A",
    "33*0306*0A3A*6A66*6333",
    "030D 05*1333*6366*6A3A*1A08",
    "636D 65*5333*0306*0A3A*5A68",
    "131A 16*2343*5364",
    "54*4333*0305*0636*6668*6A3A*1A09",
    "2128*2A4A6A 0363",
    "0307*0A3A*5A68 636A",
    "033A63",
    "031A355A63",
    "036A 630A",
    "033A 632C*2D1D0D",
    "03630A6A", /* y z */
    "50*303234*3616*36383A*3C5C",
    "303C",
    "10*303234*3656*36383A*3C1C",
    "06*1436*5866", /* { | } ~ */
    "11515A1A11"};

enum { MAX_SEGMENTS = 96, CURVE_STEPS = 6 };

typedef struct point {
    double x, y;
} point;

typedef struct outline {
    point ends[MAX_SEGMENTS][2];
    size_t count;
} outline;

/* Points fall on the centres of pixels, which keeps small text sharp. */
static point read_point(const char **code, double scale)
{
    const int x = (*code)[0] - '0', y = (*code)[1] - ((*code)[1] > '9' ? 'A' - 10 : '0');
    *code += 2;
    return (point){round((x + 1) * scale) + 0.5, round((y + 3) * scale) + 0.5};
}

static point between(point a, point b, double share)
{
    return (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share};
}

static void add_segment(outline *shape, point *from, point to)
{
    if (shape->count < MAX_SEGMENTS)
        memcpy(shape->ends[shape->count++], (point[]){*from, to}, sizeof *shape->ends);
    *from = to;
}

static void trace(outline *shape, const char *code, double scale)
{
    while (*code) {
        point at = read_point(&code, scale);
        while (*code && *code != ' ') {
            const bool curved = *code == '*';
            code += curved;
            const point start = at, next = read_point(&code, scale);
            if (!curved) {
                add_segment(shape, &at, next);
                continue;
            }
            const point end = read_point(&code, scale);
            for (int step = 1; step <= CURVE_STEPS; step++) {
                const double share = (double)step / CURVE_STEPS;
                add_segment(shape, &at,
                            between(between(start, next, share), between(next, end, share), share));
            }
        }
        code += *code == ' ';
    }
}

static double distance_to(const outline *shape, point p)
{
    double least = INFINITY;
    for (size_t i = 0; i < shape->count; i++) {
        const point a = shape->ends[i][0], b = shape->ends[i][1], way = {b.x - a.x, b.y - a.y};
        const double share =
            ((p.x - a.x) * way.x + (p.y - a.y) * way.y) / (way.x * way.x + way.y * way.y + 1e-9);
        const point nearest = between(a, b, share < 0 ? 0 : MIN_OF(share, 1));
        const double dx = p.x - nearest.x, dy = p.y - nearest.y;
        least = MIN_OF(least, dx * dx + dy * dy);
    }
    return sqrt(least);
}

void font_paint(const image *picture, const font_pen *pen, size_t x, size_t y, int character)
{
    outline shape = {.count = 0};
    trace(&shape, GLYPHS[character - FONT_FIRST], pen->scale);
    const argb color = pen->color;
    const double ink[4] = {color >> 16 & 255, color >> 8 & 255, color & 255, color >> 24};
    const size_t right = MIN_OF(picture->width, x + (size_t)ceil(FONT_WIDTH * pen->scale));
    const size_t bottom = MIN_OF(picture->height, y + (size_t)ceil(FONT_HEIGHT * pen->scale));
    for (size_t row = y; row < bottom; row++) {
        for (size_t column = x; column < right; column++) {
            const point center = {(double)(column - x) + 0.5, (double)(row - y) + 0.5};
            const double cover = fmin(pen->weight / 2 + 0.5 - distance_to(&shape, center), 1);
            uint8_t *pixel = picture->pixels + 4 * (row * picture->width + column);
            for (size_t i = 0; cover > 0 && i < 4; i++)
                pixel[i] = (uint8_t)lround(pixel[i] + (ink[i] - pixel[i]) * cover);
        }
    }
}
