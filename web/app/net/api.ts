// The server's public routes. Their addresses are relative, so a proxy may serve them under any path.

export interface Player {
  slot: number;
  /** Of the connection. A slot passes to whoever joins next, and this does not. */
  id: string;
  name: string;
  bot: boolean;
  ping_ms: number;
  mode: string;
  best_seconds: number | null;
  best_mark: string | null;
  spectating: boolean;
}

export interface Status {
  name: string;
  map: string;
  mode: string;
  modes: string[];
  tick_rate: number;
  players: number;
  max_players: number;
  player_list: Player[];
  password: boolean;
  seconds_left: number | null;
  instance: string;
  quic_port: number;
  public_address: string | null;
  browser_fingerprints: string[];
  fingerprint: string;
}

export interface Best {
  id: number;
  rank: number;
  player: string;
  seconds: number;
  teleports: number;
  mark: string | null;
}

export interface StoredRun extends Best {
  map: string;
  mode: string;
  track: number;
}

export interface Rank {
  rank: number;
  player: string;
  points: number;
  boards: number;
  records: number;
}

async function get<Reply>(path: string): Promise<Reply> {
  const response = await fetch(path, { signal: AbortSignal.timeout(10_000) });
  if (!response.ok) throw new Error((await response.text()).trim());
  return (await response.json()) as Reply;
}

export const getStatus = () => get<Status>("status");
export const getBests = (query: URLSearchParams) => get<Best[]>(`records?${query.toString()}`);
export const getRanks = (query: URLSearchParams) => get<Rank[]>(`ranks?${query.toString()}`);
export const getRun = (id: number) => get<StoredRun>(`replays/${id}/record`);

/** A run's replay, its path or its map. Gives nothing where the server has none. */
export async function getRunFile(id: number, file: "" | "/path" | "/map"): Promise<Uint8Array | undefined> {
  const response = await fetch(`replays/${id}${file}`, { signal: AbortSignal.timeout(600_000) });
  if (response.status === 404) return undefined;
  if (!response.ok) throw new Error((await response.text()).trim());
  return new Uint8Array(await response.arrayBuffer());
}
