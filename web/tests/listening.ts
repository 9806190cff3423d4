import type { Page } from "@playwright/test";
import { SAMPLE_RATE, VOICES } from "../app/sound/voices";

/** Notes the length of each sound that is played, and measures what reaches the speakers. */
function eavesdrop(): void {
  const lengths: number[] = [];
  let analyser: AnalyserNode | undefined;
  window.AudioBufferSourceNode = class extends AudioBufferSourceNode {
    override start(): void {
      lengths.push(this.buffer?.length ?? 0);
      super.start();
    }
  };
  window.AudioContext = class extends AudioContext {
    override get destination(): AudioDestinationNode {
      analyser = new AnalyserNode(this);
      analyser.connect(super.destination);
      return analyser as never;
    }
  };
  const loudness = () => {
    const samples = new Float32Array(2048);
    analyser?.getFloatTimeDomainData(samples);
    return Math.max(...samples);
  };
  Object.assign(window, { lengths, loudness });
}

export const listen = (page: Page) => page.addInitScript(eavesdrop);

/** The names of the voices that have been played, told by their lengths. */
export async function heard(page: Page): Promise<string[]> {
  const lengths = await page.evaluate<number[]>("lengths");
  const played = Object.entries(VOICES).filter(([, it]) =>
    lengths.includes(Math.ceil(it.seconds * SAMPLE_RATE)),
  );
  return played.map(([name]) => name);
}
