// An audio worklet: hands the microphone's sound to the page in pieces. Without one, it keeps time.

const PIECE_SECONDS = 0.03;
const QUANTUM = 128;

registerProcessor("capture", class extends AudioWorkletProcessor {
  filled = 0;
  sum = 0;
  summed = 0;

  // Each `step` samples are averaged into one.
  constructor({ processorOptions: { step } }) {
    super();
    this.step = step;
    this.piece = new Int16Array(Math.ceil((sampleRate * PIECE_SECONDS) / step));
  }

  process([[samples]]) {
    for (let index = 0; index < QUANTUM; index++) {
      this.sum += samples?.[index] ?? 0;
      if (++this.summed < this.step) continue;
      this.piece[this.filled++] = Math.max(-1, Math.min(1, this.sum / this.step)) * 32767;
      this.sum = this.summed = 0;
      if (this.filled < this.piece.length) continue;
      this.port.postMessage({ samples: this.piece, end: currentTime + (index + 1) / sampleRate });
      this.filled = 0;
    }
    return true;
  }
});
