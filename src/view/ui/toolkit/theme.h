/* The colours of the panels, as 0xAARRGGBB, and their measures in points. */
#ifndef VIEW_UI_TOOLKIT_THEME_H
#define VIEW_UI_TOOLKIT_THEME_H

#define INK_BRIGHT 0xffffffffU
#define INK_PLAIN 0xffd3dae5U
#define INK_DIM 0xff8994a6U
#define INK_ACCENT 0xff7db7ffU
#define INK_GOOD 0xff8fdc84U
#define INK_WARNING 0xffffc95cU
#define INK_ERROR 0xffff8078U

#define FILL_BAR 0xff151920U
#define FILL_PANEL 0xff1d222bU
#define FILL_CARD 0xf21d222bU
#define FILL_WIDGET 0xff2c3441U
#define FILL_HOVERED 0xff3a4557U
#define FILL_CHOSEN 0xff2b4a76U
#define FILL_ACCENT 0xff3479d8U
#define FILL_ACCENT_HOVERED 0xff4c92f0U
#define FILL_SHADE 0x9006080cU

enum { TEXT_SIZE = 13, ROW_HEIGHT = 24, PADDING = 10, SPACING = 6, ROUNDING = 4 };

#endif
