// Plays the sounds that the game synthesises.

export class Speaker {
  /** @type {AudioContext | undefined} */
  #context;
  /** @type {Map<number, AudioBuffer>} */
  #sounds = new Map();

  /** Browsers allow sound only from a key, a click or a lifted finger, and a phone takes it away when it is locked. */
  wake() {
    this.#context ??= new AudioContext();
    if (!this.awake) this.#context.resume().catch(console.warn);
  }

  get awake() {
    return this.#context?.state === "running";
  }

  /** @param {number} id */
  has(id) {
    return this.#sounds.has(id);
  }

  /**
   * @param {number} id
   * @param {Int16Array} samples
   * @param {number} sampleRate
   */
  load(id, samples, sampleRate) {
    const buffer = new AudioBuffer({ length: samples.length, sampleRate });
    const channel = buffer.getChannelData(0);
    samples.forEach((sample, index) => {
      channel[index] = sample / 32768;
    });
    this.#sounds.set(id, buffer);
  }

  /**
   * @param {number} id
   * @param {number} volumePercent
   */
  play(id, volumePercent) {
    if (!this.#context) return;
    const source = new AudioBufferSourceNode(this.#context, { buffer: this.#sounds.get(id) ?? null });
    const gain = (volumePercent / 100) ** 2; // the ear is not linear
    source.connect(new GainNode(this.#context, { gain })).connect(this.#context.destination);
    source.start();
  }
}
