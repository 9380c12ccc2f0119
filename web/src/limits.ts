// What the page keeps to, beside the library's own limits, so that it fits a browser's memory.

/** The bytes of a grid file. */
export const GRID_BYTES = 32_000_000;

/** The characters of an address. Firefox takes no more than a megabyte. */
export const ADDRESS_LENGTH = 1_000_000;

/** The squares in view when it is zoomed out furthest: one to a pixel of a full window. */
export const VISIBLE_SQUARES = 2_100_000;

/** The turns of one run of a route that are drawn in one window. */
export const DRAWN_TURNS = 20_000n;
