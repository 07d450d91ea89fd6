// This page as the microphone and the speaker. Each post carries sound up, and may bring a clip down.

import { post } from "./common.js";

const WORKLET = "/static/capture.js";
const RETRY_MS = 700;
const PATIENCE_MS = 2000;
const HIGHEST_RATE = 48000; // More would only crowd the Wi-Fi.
const [CLIP, NOTHING, CUT, TAKEN_ELSEWHERE, GONE, STARTING] = [200, 204, 205, 409, 410, 503];
// The browser removes the echo. The recogniser does better without its other help.
const MICROPHONE = { audio: { echoCancellation: true, noiseSuppression: false, autoGainControl: false } };

// By the name of the browser's error. Any other means that something else is using the microphone.
const FAULTS = { NotAllowedError: "refused", SecurityError: "refused", NotFoundError: "missing" };

const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Sound {
  // "on" after a tap. It ends as "elsewhere" (another page has the sound), "interrupted" (by a call,
  // say) or "rejected" (by the server), and then waits for another tap.
  state = "off";
  #fault = ""; // Why the microphone did not open.
  rejection = 0; // The server's HTTP status.
  #context;
  #rate;
  #stream;
  #microphone;
  #capture;
  #wakeLock;
  #clip;
  #holder = ""; // The server's name for this page, while it has the sound.
  #lastHolder = "";
  #pieces = [];
  #moments = {};
  #origin; // On the context's clock: the first sample that was sent.
  #wake = () => {};

  constructor(onChange) {
    this.onChange = onChange;
    addEventListener("pagehide", () => this.#release());
    document.addEventListener("visibilitychange", () => {
      if (document.hidden) this.#release(); // The browser drops the wake lock itself.
      else if (this.state === "on") this.#stayAwake();
    });
  }

  // "refused", "busy", "missing" or "muted", or "" if it works.
  get microphoneFault() {
    return this.#fault || (this.#stream?.getAudioTracks().some((track) => track.muted) ? "muted" : "");
  }

  // A browser allows this only in a tap. While the sound is on, it tries the microphone again.
  async start() {
    this.#fault = "";
    if (this.state === "on") return;
    this.#set("on");
    this.#stayAwake(); // Safari grants it only just after a tap, so it cannot wait for the microphone.
    const end = await this.#run().catch(() => this.#whyItWouldNotOpen());
    this.#close();
    this.#wakeLock?.then((lock) => lock?.release());
    this.#set(end);
  }

  #set(state) {
    this.state = state;
    this.onChange();
  }

  #stayAwake() {
    this.#wakeLock = navigator.wakeLock?.request("screen").catch(() => {});
  }

  // Returns the state that it ends in.
  async #run() {
    for (let path = "/sound"; ; await pause(RETRY_MS)) {
      if (document.hidden) continue;
      if (!this.#isOpen) await this.#open();
      await Promise.race([this.#context.resume(), pause(PATIENCE_MS)]);
      if (this.#context.state !== "running") return "interrupted";
      // An error is a break in the Wi-Fi, or a game that has stopped. Both may come back.
      const status = await this.#hold(path).catch(() => GONE);
      this.#release();
      if (status === TAKEN_ELSEWHERE) return "elsewhere";
      if (status === GONE) path = `/sound?if_free=${this.#lastHolder}`;
      else if (status !== STARTING) {
        this.rejection = status;
        return "rejected";
      }
    }
  }

  // A worklet that fails to load does not tell its status.
  async #whyItWouldNotOpen() {
    const reply = await fetch(WORKLET).catch(() => null);
    if (!reply || reply.ok) return "interrupted";
    this.rejection = reply.status;
    return "rejected";
  }

  get #isOpen() {
    return this.#context && (this.#fault || this.#stream?.active);
  }

  // The microphone comes first: it puts a phone into call mode, which has its own volume and rate.
  async #open() {
    this.#close();
    if (!this.#fault) await this.#openMicrophone();
    const context = (this.#context = new AudioContext({ latencyHint: "interactive" }));
    context.resume().catch(() => {}); // Now, while it may still count as part of the tap.
    context.onstatechange = () => this.#wake();
    const step = Math.ceil(context.sampleRate / HIGHEST_RATE);
    this.#rate = Math.round(context.sampleRate / step);
    await context.audioWorklet.addModule(WORKLET);
    const options = { channelCount: 1, channelCountMode: "explicit", processorOptions: { step } };
    this.#capture = new AudioWorkletNode(context, "capture", options);
    this.#capture.port.onmessage = ({ data }) => this.#collect(data);
    this.#capture.connect(context.destination);
    this.#microphone = this.#stream && context.createMediaStreamSource(this.#stream);
    this.#microphone?.connect(this.#capture);
  }

  async #openMicrophone() {
    if (navigator.audioSession) navigator.audioSession.type = "auto";
    try {
      this.#stream = await navigator.mediaDevices.getUserMedia(MICROPHONE);
      for (const track of this.#stream.getAudioTracks()) track.onmute = track.onunmute = this.onChange;
    } catch (error) {
      // Without a microphone, an iPhone's silent switch mutes all but "playback".
      if (navigator.audioSession) navigator.audioSession.type = "playback";
      this.#fault = FAULTS[error.name] ?? "busy";
    }
    this.onChange();
  }

  #close() {
    this.#stream?.getTracks().forEach((track) => track.stop());
    this.#context?.close().catch(() => {});
    this.#stream = this.#context = undefined;
  }

  #collect({ samples, end }) {
    if (!this.#holder) return;
    this.#origin ??= end - samples.length / this.#rate;
    if (this.#stream) this.#pieces.push(samples);
    this.#wake();
  }

  // Takes the sound and keeps it. Returns the HTTP status that ended it, or GONE if this page did.
  async #hold(path) {
    const taken = await post(path, { rate: this.#rate, microphone: !this.#fault });
    if (!taken.ok) return taken.status;
    this.#holder = this.#lastHolder = await taken.text();
    [this.#pieces, this.#moments, this.#origin] = [[], {}, undefined];
    while (this.#holder && !document.hidden && this.#isOpen && this.#context.state === "running") {
      const status = await this.#exchange();
      if (![CLIP, NOTHING, CUT].includes(status)) return status;
    }
    return GONE;
  }

  async #exchange() {
    const holder = this.#holder;
    if (!this.#pieces.length && !Object.keys(this.#moments).length) {
      await Promise.race([new Promise((resolve) => (this.#wake = resolve)), pause(PATIENCE_MS)]);
    }
    const [moments, pieces] = [new URLSearchParams(this.#moments), this.#pieces];
    [this.#moments, this.#pieces] = [{}, []];
    const body = new Int16Array(pieces.length * (pieces[0]?.length ?? 0));
    pieces.forEach((piece, index) => body.set(piece, index * piece.length));
    const request = new AbortController(); // Older tablets have no AbortSignal.timeout.
    setTimeout(() => request.abort(), PATIENCE_MS);
    const reply = await fetch(`/sound/${holder}?${moments}`, { method: "POST", body, signal: request.signal });
    if (reply.status === CLIP) this.#play(new Int16Array(await reply.arrayBuffer()));
    if (reply.status === CUT) this.#clip?.stop();
    return reply.status;
  }

  #note(moment) {
    this.#moments[moment] = Math.max(0, this.#context.currentTime - (this.#origin ?? Infinity));
    this.#wake();
  }

  #play(samples) {
    const buffer = this.#context.createBuffer(1, samples.length, this.#rate);
    buffer.getChannelData(0).forEach((_, index, channel) => (channel[index] = samples[index] / 32768));
    this.#clip = new AudioBufferSourceNode(this.#context, { buffer });
    this.#clip.connect(this.#context.destination);
    this.#clip.onended = () => this.#note("ended");
    this.#clip.start();
    this.#note("started");
  }

  #release() {
    if (this.#holder) fetch(`/sound/${this.#holder}/release`, { method: "POST", keepalive: true }).catch(() => {});
    if (this.#clip) this.#clip.onended = null;
    this.#clip?.stop();
    [this.#holder, this.#clip] = ["", undefined];
  }
}
