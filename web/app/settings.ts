import { type Binds, DEFAULT_BINDS, readBinds } from "./input/binds";
import { readStored, writeStored } from "./storage";

const DEFAULTS = {
  name: "",
  sensitivity: 2.5,
  fov: 90,
  resolution: 100,
  invertMouse: false,
  textures: true,
  ramps: false,
  triggers: false,
  clips: false,
  others: true,
  zones: true,
  keys: true,
  jumpStats: true,
  strafes: false,
  ghost: "best",
  volume: 60,
  netGraph: false,
  debug: false,
};
export const RANGES = {
  sensitivity: [0.05, 20],
  fov: [60, 130],
  resolution: [25, 100],
  volume: [0, 100],
} as const;
export const GHOSTS = { best: "Your best", record: "The record", off: "None" };

export type Settings = typeof DEFAULTS & { binds: Binds };
export type Switch = { [Key in keyof Settings]: Settings[Key] extends boolean ? Key : never }[keyof Settings];

function stored(): Record<string, unknown> {
  try {
    return { ...(JSON.parse(readStored("settings.1") ?? "{}") as object) };
  } catch {
    return {};
  }
}

/** Whatever is missing or of the wrong type has its default. */
function load(): Settings {
  const kept = stored();
  const loaded: Settings = { ...DEFAULTS, binds: readBinds(kept.binds) ?? { ...DEFAULT_BINDS } };
  for (const [key, value] of Object.entries(DEFAULTS)) {
    if (typeof kept[key] === typeof value) Object.assign(loaded, { [key]: kept[key] });
  }
  for (const key of Object.keys(RANGES) as (keyof typeof RANGES)[]) {
    loaded[key] = Math.min(Math.max(loaded[key], RANGES[key][0]), RANGES[key][1]);
  }
  if (!Object.hasOwn(GHOSTS, loaded.ghost)) loaded.ghost = DEFAULTS.ghost;
  return loaded;
}

const current = load();
export const settings: Readonly<Settings> = current;

export function change(changes: Partial<Settings>): void {
  writeStored("settings.1", JSON.stringify(Object.assign(current, changes)));
}

export function toggle(name: Switch): void {
  change({ [name]: !settings[name] });
}
