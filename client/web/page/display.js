// The page's size in the display's own pixels, in which the game measures everything. The canvas has that size and
// takes the pointer, but stays clear: the picture is in the layers under it.
import { Layers } from "./layers.js";

const leastZoom = 1.08; // less may be the window's border

export class Display {
  /** Canvas pixels to a CSS pixel of the layout. */
  density = 1;
  /** The browser's zoom, as far as it can be told. */
  zoom = 1;
  layers = new Layers();

  #smallestSide;
  #bounds;
  #scale = 0;
  #unzoomedRatio = devicePixelRatio;
  #last = { ratio: devicePixelRatio, width: innerWidth };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} smallestSide in CSS pixels; a smaller window shows a layout of this size, shrunk
   */
  constructor(canvas, smallestSide) {
    this.canvas = canvas;
    this.#smallestSide = smallestSide;
    this.#bounds = canvas.getBoundingClientRect();
  }

  /** Follows the window's size and pixel ratio. True if that has wiped the layers. */
  fit() {
    this.#measureZoom();
    this.#bounds = this.canvas.getBoundingClientRect(); // a ResizeObserver would tell a frame after the ratio changed
    const side = Math.max(1, Math.min(this.#bounds.width, this.#bounds.height));
    const scale = Math.max(devicePixelRatio, 1, this.#smallestSide / side);
    const width = Math.max(this.#smallestSide, Math.round(this.#bounds.width * scale));
    const height = Math.max(this.#smallestSide, Math.round(this.#bounds.height * scale));
    this.density = Math.min(scale, Math.min(width, height) / this.#smallestSide);
    if (width === this.canvas.width && height === this.canvas.height && scale === this.#scale) return false;
    this.#scale = scale;
    Object.assign(this.canvas, { width, height });
    this.layers.reset(width, height, scale);
    return true;
  }

  /** For when a layer may have lost its pixels, or a font has arrived. The next `fit` wipes them all. */
  invalidate() {
    this.#scale = 0;
  }

  /**
   * @param {{ clientX: number, clientY: number }} pointer
   * @returns {[number, number]}
   */
  pixelAt({ clientX, clientY }) {
    const { left, top, width, height } = this.#bounds;
    return [((clientX - left) * this.canvas.width) / width, ((clientY - top) * this.canvas.height) / height];
  }

  /**
   * Lays an element over that part of the canvas.
   * @param {HTMLElement} element
   * @param {{ x: number, y: number, width: number, height: number }} box
   */
  place({ style }, { x, y, width, height }) {
    const across = (/** @type {number} */ pixels) => `${(100 * pixels) / this.canvas.width}%`;
    const down = (/** @type {number} */ pixels) => `${(100 * pixels) / this.canvas.height}%`;
    Object.assign(style, { left: across(x), top: down(y), width: across(width), height: down(height) });
  }

  // Chrome and Firefox zoom by the pixel ratio, which also changes, at the same width, on the way to another monitor.
  // Chrome and Safari keep the window's outer size in unzoomed pixels, which tells of a zoom from before the visit.
  #measureZoom() {
    const last = this.#last;
    if (innerWidth === last.width) this.#unzoomedRatio *= devicePixelRatio / last.ratio;
    this.#last = { ratio: devicePixelRatio, width: innerWidth };
    const byFrame = Math.min(outerWidth / innerWidth, outerHeight / innerHeight);
    const zoom = Math.max(devicePixelRatio / this.#unzoomedRatio, byFrame || 1);
    this.zoom = zoom > leastZoom ? zoom : 1;
  }
}
