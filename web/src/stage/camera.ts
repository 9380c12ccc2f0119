// Where the view stands, and how squares map to pixels. The centre is a whole number of thousandths
// of a square, so that a view near 10^18 is as exact as one near 0.

import { floorDivide, nearest, spanning, times, type Rect, type Square } from "../geometry.ts";

const UNIT = 1000n;

export interface Camera {
  /** In thousandths of a square. */
  readonly centre: Square;
  /** CSS pixels to a square. */
  readonly zoom: number;
}

/** A place on the canvas, in CSS pixels from its top left. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/**
 * Reads `x,y,WxH`: the centre, and the squares across and down that the canvas must show. The last
 * part may also be one number, the zoom itself.
 */
export function parseCamera(text: string, size: Size): Camera {
  const [x = "", y = "", extent = ""] = text.split(",");
  const [across = 0, down] = extent.split("x").map(Number);
  const zoom = down === undefined ? across : Math.min(size.width / across, size.height / down);
  return { centre: { x: parseThousandths(x), y: parseThousandths(y) }, zoom };
}

export function formatCamera({ centre, zoom }: Camera, { width, height }: Size): string {
  const extent = [width, height].map((pixels) => +(pixels / zoom).toPrecision(5)).join("x");
  return `${formatThousandths(centre.x)},${formatThousandths(centre.y)},${extent}`;
}

function parseThousandths(text: string): bigint {
  const [whole = "", fraction = ""] = text.split(".");
  return BigInt(whole + fraction.padEnd(3, "0"));
}

function formatThousandths(number: bigint): string {
  if (number < 0n) return `-${formatThousandths(-number)}`;
  const fraction = `${number % UNIT}`.padStart(3, "0");
  return `${number / UNIT}.${fraction}`.replace(/\.?0{0,3}$/, "");
}

export function centredOn({ min, max }: Rect, zoom: number): Camera {
  return { centre: times({ x: min.x + max.x, y: min.y + max.y }, UNIT / 2n), zoom };
}

/** The camera, with its centre moved onto the board if it has left it. */
export function keptOver({ centre, zoom }: Camera, { min, max }: Rect): Camera {
  return { centre: nearest({ min: times(min, UNIT), max: times(max, UNIT) }, centre), zoom };
}

/** A camera on a canvas. */
export class Viewport {
  readonly camera: Camera;
  readonly size: Size;
  /** Which way y runs on the canvas: 1 for downwards, -1 for upwards. */
  readonly down: number;

  constructor(camera: Camera, size: Size, rowsRunDown: boolean) {
    this.camera = camera;
    this.size = size;
    this.down = rowsRunDown ? 1 : -1;
  }

  get zoom(): number {
    return this.camera.zoom;
  }

  get middle(): Point {
    return { x: this.size.width / 2, y: this.size.height / 2 };
  }

  /** The centre of a square. */
  pointOf({ x, y }: Square): Point {
    const { centre, zoom } = this.camera;
    const scale = zoom / Number(UNIT);
    return {
      x: this.middle.x + Number(x * UNIT - centre.x) * scale,
      y: this.middle.y + Number(y * UNIT - centre.y) * scale * this.down,
    };
  }

  squareAt(point: Point): Square {
    const { x, y } = this.#positionAt(point);
    return { x: floorDivide(x + UNIT / 2n, UNIT), y: floorDivide(y + UNIT / 2n, UNIT) };
  }

  /** The squares in view, with a margin that is a share of the view on each side. */
  squares(margin = 0): Rect {
    const { width, height } = this.size;
    const corner = (share: number): Square =>
      this.squareAt({ x: width * share, y: height * share });
    return spanning(corner(-margin), corner(1 + margin));
  }

  /** The camera at a new zoom that shows at `to` what is now at `from`. */
  moved(from: Point, to: Point, zoom = this.zoom): Camera {
    const held = new Viewport({ centre: this.#positionAt(from), zoom }, this.size, this.down > 0);
    return {
      centre: held.#positionAt({ x: this.size.width - to.x, y: this.size.height - to.y }),
      zoom,
    };
  }

  #positionAt(point: Point): Square {
    const { centre, zoom } = this.camera;
    const thousandths = (pixels: number): bigint =>
      BigInt(Math.round((pixels / zoom) * Number(UNIT)));
    return {
      x: centre.x + thousandths(point.x - this.middle.x),
      y: centre.y + thousandths((point.y - this.middle.y) * this.down),
    };
  }
}
