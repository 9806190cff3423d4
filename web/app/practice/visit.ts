// A link that plays a stored run without joining: `?replay=ID`.

import type { Core } from "../core/core";
import type { UiEvent } from "../core/messages";
import { getRun, getRunFile, type StoredRun } from "../net/api";

/** What the page's address asks for, if anything. */
export const linkedReplay = new URLSearchParams(location.search).get("replay");

export interface Visit {
  run: StoredRun;
  hasMap: boolean;
  events: UiEvent[];
}

/** Has the core show the map of a run, or throws why it cannot. */
export async function visit(core: Core, id: string): Promise<Visit> {
  if (!/^\d{1,15}$/.test(id)) throw new Error("the link does not end in a run's number");
  const run = await getRun(Number(id));
  const map = await getRunFile(run.id, "/map");
  const [problem] = core.ask("visit", {}, map);
  if (problem !== null) throw new Error(`its map cannot be read: ${problem}`);
  return { run, hasMap: map !== undefined, events: core.ask("collect", { now: performance.now() })[0] ?? [] };
}
