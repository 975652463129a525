// Shows the pictures of painter.cpp in layers, which the browser's compositor enlarges, scrolls and stacks: the dots,
// the grid over them, and the marks. Lengths are in the display's pixels, and colours are 0xRRGGBBAA.
import { element } from "./dialogs.js";

export const fontFamily = '"Snake Unifont"';

const numbersPerMark = 6;
const ascent = 14 / 16; // of Unifont's height
const overhang = 1 / 4; // of a line's height, by which another font's letters may leave their box
const bandCount = 8;

/** @typedef {{ x: number, y: number, width: number, height: number, colour: number, text: string }} Mark */

/** @param {number} colour */
const cssColour = (colour) => `#${(colour >>> 0).toString(16).padStart(8, "0")}`;

/** @param {number} height */
const cssFont = (height) => `${height}px ${fontFamily}, monospace`;

/**
 * Lets the text's first letter decide its direction, as on the desktop.
 * @param {string} text
 */
const isolated = (text) => (/^[ -~]*$/.test(text) ? text : `\u2068${text}\u2069`);

const contextOf = (canvas = document.createElement("canvas")) =>
  /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));

/**
 * @param {Mark} one
 * @param {Mark | undefined} other
 */
const isSame = (one, other) =>
  one.x === other?.x &&
  one.y === other.y &&
  one.width === other.width &&
  one.height === other.height &&
  one.colour === other.colour &&
  one.text === other.text;

/** A strip of the marks' layer. A browser copies the whole of a canvas, however little of it has changed. */
class Band {
  canvas = document.createElement("canvas");
  #context = contextOf(this.canvas);
  #top;
  #fontHeight = 0;
  /** @type {Mark[]} */
  #shown = [];

  /**
   * @param {number} top
   * @param {number} width
   * @param {number} height
   */
  constructor(top, width, height) {
    this.#top = top;
    Object.assign(this.canvas, { width, height });
    this.#context.direction = "ltr";
    this.#context.translate(0, -top);
  }

  /** @param {Mark[]} all of the picture */
  show(all) {
    const context = this.#context;
    const bottom = this.#top + this.canvas.height;
    const marks = all.filter(({ y, height, text }) => {
      const margin = text ? height * overhang : 0;
      return y - margin < bottom && y + height + margin > this.#top;
    });
    if (marks.length === this.#shown.length && marks.every((mark, at) => isSame(mark, this.#shown[at]))) return;
    this.#shown = marks;
    context.clearRect(0, this.#top, this.canvas.width, this.canvas.height);
    let colourInUse;
    for (const { x, y, width, height, colour, text } of marks) {
      if (colour !== colourInUse) context.fillStyle = cssColour(colour);
      colourInUse = colour;
      if (text) {
        if (height !== this.#fontHeight) context.font = cssFont(height);
        this.#fontHeight = height;
        context.fillText(isolated(text), x, y + height * ascent, width + 1);
      } else {
        context.fillRect(x, y, width, height);
      }
    }
  }
}

export class Layers {
  #stage = element("stage", HTMLElement);
  #window = element("window", HTMLElement);
  #dots = contextOf(element("dots", HTMLCanvasElement));
  #grid = contextOf(element("grid", HTMLCanvasElement));
  #ruler = contextOf();
  /** @type {Band[]} */
  #bands = [];
  #scale = 1;

  /**
   * @param {number} width
   * @param {number} height
   * @param {number} scale the display's pixels to a CSS pixel
   */
  reset(width, height, scale) {
    const each = Math.ceil(Math.ceil(height / scale / bandCount) * scale); // whole CSS pixels, where that can be
    this.#scale = scale;
    this.#bands = Array.from({ length: bandCount }, (_, index) => new Band(index * each, width, each));
    this.#stage.replaceChildren(this.#window, ...this.#bands.map(({ canvas }) => canvas));
    for (const [index, { canvas }] of this.#bands.entries()) this.#place(canvas, [0, index * each, width, each]);
  }

  /**
   * @param {string} text
   * @param {number} height
   */
  textWidth(text, height) {
    this.#ruler.font = cssFont(height);
    return Math.ceil(this.#ruler.measureText(isolated(text)).width);
  }

  /** @param {number} paper */
  setPaper(paper) {
    document.documentElement.style.background = cssColour(paper);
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
   * @param {number} width of all the dots
   * @param {number} height
   * @param {number} pitch from one dot to the next
   * @param {number} gap how much of that is covered
   * @param {number} colour what it is covered with
   */
  setGrid(width, height, pitch, gap, colour) {
    Object.assign(this.#grid.canvas, { width, height });
    const tile = contextOf(Object.assign(document.createElement("canvas"), { width: pitch, height: pitch }));
    tile.fillStyle = cssColour(colour);
    tile.fillRect(0, 0, pitch, pitch);
    tile.clearRect(0, 0, pitch - gap, pitch - gap);
    this.#grid.fillStyle = this.#grid.createPattern(tile.canvas, "repeat") ?? "transparent";
    this.#grid.fillRect(0, 0, width, height);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} width
   * @param {number} height
   * @param {number} scrollX the pixels of the first dot that lie outside the area
   * @param {number} scrollY
   */
  placeBoard(x, y, width, height, scrollX, scrollY) {
    this.#place(this.#window, [x, y, width, height]);
    const { canvas } = this.#grid;
    for (const layer of [this.#dots.canvas, canvas])
      this.#place(layer, [-scrollX, -scrollY, canvas.width, canvas.height]);
  }

  /**
   * @param {Int32Array} numbers for each mark, back to front: x, y, width, height, colour, and 1 if it is text
   * @param {string} lines a line for each mark that is text
   */
  setMarks(numbers, lines) {
    const texts = lines.split("\n").values();
    const number = (/** @type {number} */ index) => numbers[index] ?? 0;
    /** @type {Mark[]} */
    const marks = [];
    for (let at = 0; at < numbers.length; at += numbersPerMark) {
      const text = number(at + 5) ? (texts.next().value ?? "") : "";
      const colour = number(at + 4);
      marks.push({ x: number(at), y: number(at + 1), width: number(at + 2), height: number(at + 3), colour, text });
    }
    for (const band of this.#bands) band.show(marks);
  }

  /**
   * By lengths, since under a scaling transform a compositor with no GPU takes six times as long.
   * @param {HTMLElement} layer
   * @param {number[]} box
   */
  #place({ style }, box) {
    const [left, top, width, height] = box.map((pixels) => `${pixels / this.#scale}px`);
    Object.assign(style, { left, top, width, height });
  }
}
