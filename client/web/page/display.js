// Draws the pictures of painter.cpp on a canvas that has a pixel for each of the display's. Colours are 0xRRGGBBAA.

export const fontFamily = '"Snake Unifont"';

const leastZoom = 1.08; // less may be the window's border
const numbersPerMark = 6;
const ascent = 14 / 16; // of Unifont's height

/** @param {number} colour */
const cssColour = (colour) => `#${(colour >>> 0).toString(16).padStart(8, "0")}`;

/**
 * Lets the text's first letter decide its direction, as on the desktop.
 * @param {string} text
 */
const isolated = (text) => (/^[ -~]*$/.test(text) ? text : `\u2068${text}\u2069`);

/**
 * @param {HTMLCanvasElement} canvas
 * @param {CanvasRenderingContext2DSettings} [settings]
 */
const contextOf = (canvas, settings) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

export class Display {
  /** Canvas pixels to a CSS pixel of the layout. */
  density = 1;
  /** The browser's zoom, as far as it can be told. */
  zoom = 1;

  #context;
  #smallestSide;
  #bounds;
  #dots = contextOf(document.createElement("canvas"));
  #grid = { key: "", pitch: 1, pattern: /** @type {CanvasPattern | null} */ (null) };
  #fontHeight = 0;
  #paper = 0;
  #unzoomedRatio = devicePixelRatio;
  #last = { ratio: devicePixelRatio, width: innerWidth };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} smallestSide in CSS pixels; a smaller window shows a layout of this size, shrunk
   */
  constructor(canvas, smallestSide) {
    this.canvas = canvas;
    this.#context = contextOf(canvas, { alpha: false });
    this.#smallestSide = smallestSide;
    this.#bounds = canvas.getBoundingClientRect();
  }

  /** Follows the window's size and pixel ratio. True if that has wiped the canvas. */
  fit() {
    this.#measureZoom();
    this.#bounds = this.canvas.getBoundingClientRect(); // a ResizeObserver would tell a frame after the ratio changed
    const side = Math.max(1, Math.min(this.#bounds.width, this.#bounds.height));
    const scale = Math.max(devicePixelRatio, 1, this.#smallestSide / side);
    const width = Math.max(this.#smallestSide, Math.round(this.#bounds.width * scale));
    const height = Math.max(this.#smallestSide, Math.round(this.#bounds.height * scale));
    this.density = Math.min(scale, Math.min(width, height) / this.#smallestSide);
    if (width === this.canvas.width && height === this.canvas.height) return false;
    Object.assign(this.canvas, { width, height });
    return true;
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

  /**
   * @param {string} text
   * @param {number} height
   */
  textWidth(text, height) {
    this.#fontHeight = 0;
    this.#useFont(height);
    return Math.ceil(this.#context.measureText(isolated(text)).width);
  }

  /** @param {number} paper */
  clear(paper) {
    this.#fontHeight = 0; // a resized or restored canvas has forgotten its font
    this.#context.fillStyle = cssColour(paper);
    this.#context.fillRect(0, 0, this.canvas.width, this.canvas.height);
    if (paper === this.#paper) return;
    this.#paper = paper;
    document.documentElement.style.background = cssColour(paper); // shows beside a phone's notch
  }

  /**
   * @param {Uint8Array<ArrayBuffer>} rgba
   * @param {number} width
   * @param {number} height
   */
  setDots(rgba, width, height) {
    const { canvas } = this.#dots;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pixels = new Uint8ClampedArray(rgba.buffer, rgba.byteOffset, rgba.length);
    this.#dots.putImageData(new ImageData(pixels, width, height), 0, 0);
  }

  /**
   * @param {number} pitch pixels from one dot to the next
   * @param {number} gap how many of them are covered
   * @param {number} colour what they are covered with
   */
  setGrid(pitch, gap, colour) {
    const key = `${pitch} ${gap} ${colour}`;
    if (key === this.#grid.key) return;
    const tile = contextOf(Object.assign(document.createElement("canvas"), { width: pitch, height: pitch }));
    tile.fillStyle = cssColour(colour);
    tile.fillRect(0, 0, pitch, pitch);
    tile.clearRect(0, 0, pitch - gap, pitch - gap);
    this.#grid = { key, pitch, pattern: gap > 0 ? this.#context.createPattern(tile.canvas, "repeat") : null };
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {number} scrollX the pixels of the first dot that lie outside the area
   * @param {number} scrollY
   */
  drawBoard(x, y, width, height, scrollX, scrollY) {
    const context = this.#context;
    const { pitch, pattern } = this.#grid;
    const dots = this.#dots.canvas;
    context.save();
    context.translate(x - scrollX, y - scrollY);
    context.beginPath();
    context.rect(scrollX, scrollY, width, height);
    context.clip();
    context.imageSmoothingEnabled = false;
    context.drawImage(dots, 0, 0, dots.width * pitch, dots.height * pitch);
    if (pattern) {
      context.fillStyle = pattern;
      context.fillRect(scrollX, scrollY, width, height);
    }
    context.restore();
  }

  /**
   * @param {Int32Array} numbers for each mark: x, y, width, height, colour, and 1 if it is text
   * @param {string} lines a line for each mark that is text
   */
  drawMarks(numbers, lines) {
    const context = this.#context;
    const texts = lines.split("\n").values();
    const number = (/** @type {number} */ index) => numbers[index] ?? 0;
    let colour;
    for (let at = 0; at < numbers.length; at += numbersPerMark) {
      const x = number(at);
      const y = number(at + 1);
      const width = number(at + 2);
      const height = number(at + 3);
      if (colour !== number(at + 4)) {
        colour = number(at + 4);
        context.fillStyle = cssColour(colour);
      }
      if (number(at + 5)) {
        this.#useFont(height);
        context.fillText(isolated(texts.next().value ?? ""), x, y + height * ascent, width + 1);
      } else {
        context.fillRect(x, y, width, height);
      }
    }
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

  /** @param {number} height */
  #useFont(height) {
    if (height !== this.#fontHeight) this.#context.font = `${height}px ${fontFamily}, monospace`;
    this.#fontHeight = height;
  }
}
