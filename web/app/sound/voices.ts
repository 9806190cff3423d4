// Every sound, as a formula. Nothing is downloaded.

interface Voice {
  seconds: number;
  /** Gives a function from the time to a sample, to be called for each in turn. */
  start(rate: number): (time: number) => number;
}

const sine = (cycles: number) => Math.sin(2 * Math.PI * cycles);
/** Rises fast enough to be sharp but not to click, and then dies away. */
const strike = (time: number, decay: number) =>
  time < 0 ? 0 : Math.min(time / 0.003, 1) * Math.exp(-time / decay);

/** Noise with little above the frequency that it is given, and about the same loudness at any. */
function noise(rate: number): (hertz: number) => number {
  let [once, twice] = [0, 0];
  return (hertz) => {
    const share = 1 - Math.exp((-2 * Math.PI * hertz) / rate);
    once += share * (2 * Math.random() - 1 - once);
    twice += share * (once - twice);
    return twice / Math.sqrt(share);
  };
}

/** A falling low tone under a scuff. */
function thud(hertz: number, tone: number, scuffHertz: number, scuff: number, decay: number): Voice {
  return {
    seconds: 7 * decay,
    start(rate) {
      const hiss = noise(rate);
      return (time) =>
        strike(time, decay) * (tone * sine(hertz * time * (1 - time)) + scuff * hiss(scuffHertz));
    },
  };
}

/** Bells, in semitones above the A at 440 Hz, from `delay` on and `gap` apart. */
function chime(notes: number[], gap: number, decay: number, delay = 0): Voice {
  const pitches = notes.map((note) => 440 * 2 ** (note / 12));
  const bell = (hertz: number, time: number) =>
    time < 0 ? 0 : strike(time, decay) * (sine(hertz * time) + 0.25 * sine(2 * hertz * time));
  return {
    seconds: delay + gap * notes.length + 5 * decay,
    start: () => (time) =>
      0.16 * pitches.reduce((sum, hertz, at) => sum + bell(hertz, time - delay - at * gap), 0),
  };
}

export const VOICES = {
  step: thud(95, 0.12, 900, 0.35, 0.022),
  jump: thud(170, 0.1, 1800, 0.3, 0.035),
  landing: thud(70, 0.5, 500, 0.7, 0.055),
  boarding: thud(120, 0.15, 2600, 0.5, 0.07),
  boost: {
    seconds: 0.6,
    start(rate) {
      const hiss = noise(rate);
      const swell = (time: number) => Math.min(time / 0.06, 1) * (1 - time / 0.6) ** 2;
      return (time) => swell(time) * (0.6 * hiss(400 + 6000 * time) + 0.14 * sine(time * (160 + 500 * time)));
    },
  },
  ahead: chime([10, 15], 0.08, 0.09),
  behind: chime([3, -2], 0.08, 0.09),
  finish: chime([3, 7, 10], 0.07, 0.12),
  // These two follow the finish's.
  best: chime([10, 15], 0.12, 0.18, 0.3),
  record: chime([10, 15, 19, 15, 19, 22, 27], 0.1, 0.18, 0.3),
  // It is played in a loop.
  wind: {
    seconds: 3,
    start(rate) {
      const hiss = noise(rate);
      return () => hiss(2500);
    },
  },
} satisfies Record<string, Voice>;

export type VoiceName = keyof typeof VOICES;

/** Enough for all of them, and quick to make. */
export const SAMPLE_RATE = 22_050;

export function render(name: VoiceName): Float32Array<ArrayBuffer> {
  const voice: Voice = VOICES[name];
  const sample = voice.start(SAMPLE_RATE);
  return new Float32Array(Math.ceil(voice.seconds * SAMPLE_RATE)).map((_, at) => sample(at / SAMPLE_RATE));
}
