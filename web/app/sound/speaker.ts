import { render, SAMPLE_RATE, type VoiceName, VOICES } from "./voices";

/** In units a second: the wind begins above a run, and is at its loudest near the surf modes' limit. */
const CALM = 300;
const GALE = 3000;
/** In seconds. */
const EASING = 0.12;

export function renderAll(): Map<VoiceName, AudioBuffer> {
  const buffer = (name: VoiceName): [VoiceName, AudioBuffer] => {
    const samples = render(name);
    const buffer = new AudioBuffer({ length: samples.length, sampleRate: SAMPLE_RATE });
    buffer.copyToChannel(samples, 0);
    return [name, buffer];
  };
  return new Map((Object.keys(VOICES) as VoiceName[]).map(buffer));
}

/** Plays the voices. A browser lets it start only on a click or a key. */
export class Speaker {
  private readonly context = new AudioContext({ latencyHint: "interactive" });
  private readonly master = new GainNode(this.context, { gain: 0 });
  private readonly wind = new GainNode(this.context, { gain: 0 });
  private readonly whistle = new BiquadFilterNode(this.context, { type: "lowpass", frequency: 200, Q: 3 });

  constructor(private readonly buffers: Map<VoiceName, AudioBuffer>) {
    this.master.connect(this.context.destination);
    const air = new AudioBufferSourceNode(this.context, { buffer: buffers.get("wind"), loop: true });
    air.connect(this.whistle).connect(this.wind).connect(this.master);
    air.start();
  }

  resume(): void {
    if (this.context.state !== "running") this.context.resume().catch(() => undefined);
  }

  play(name: VoiceName, gain = 1, playbackRate = 1): void {
    // Or all that was missed would sound at once later.
    if (this.context.state !== "running") return;
    const source = new AudioBufferSourceNode(this.context, { buffer: this.buffers.get(name), playbackRate });
    source.connect(new GainNode(this.context, { gain })).connect(this.master);
    source.start();
  }

  /** `volume` runs from 0 to 1. */
  set(volume: number, airSpeed: number): void {
    if (this.context.state !== "running") return;
    const force = Math.min(Math.max((airSpeed - CALM) / (GALE - CALM), 0), 1);
    const now = this.context.currentTime;
    // The ear hears a square as about even steps.
    this.master.gain.setTargetAtTime(volume ** 2, now, EASING / 4);
    this.wind.gain.setTargetAtTime(0.6 * force ** 0.7, now, EASING);
    this.whistle.frequency.setTargetAtTime(200 + 1300 * force, now, EASING);
  }
}
