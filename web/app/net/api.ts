// The server's public routes. Their addresses are relative, so a proxy may serve them under any path.

import { inRoom } from "./room";

export interface Player {
  slot: number;
  /** Of the connection. A slot passes to whoever joins next, and this does not. */
  id: string;
  name: string;
  bot: boolean;
  ping_ms: number;
  mode: string;
  style: string;
  best_seconds: number | null;
  best_mark: string | null;
  spectating: boolean;
}

export interface Status {
  room: string;
  name: string;
  map: string;
  mode: string;
  modes: string[];
  styles: string[];
  tick_rate: number;
  players: number;
  max_players: number;
  player_list: Player[];
  password: boolean;
  steam_sign_in: boolean;
  seconds_left: number | null;
  instance: string;
  quic_port: number;
  public_address: string | null;
  browser_fingerprints: string[];
  fingerprint: string;
}

/** A row of the lobby. */
export interface Room {
  name: string;
  title: string;
  map: string;
  mode: string;
  players: number;
  max_players: number;
  people: string[];
  password: boolean;
}

export class NotFound extends Error {}

export interface Best {
  id: number;
  rank: number;
  player: string;
  seconds: number;
  teleports: number;
  mark: string | null;
  has_path: boolean;
}

export interface StoredRun extends Best {
  map: string;
  mode: string;
  style: string;
  track: number;
  stage: number | null;
}

export interface Rank {
  rank: number;
  player: string;
  points: number;
  boards: number;
  records: number;
}

const MAX_TRIES = 5;

async function checked(response: Response): Promise<Response> {
  if (!response.ok) throw new (response.status === 404 ? NotFound : Error)((await response.text()).trim());
  return response;
}

async function get<Reply>(path: string): Promise<Reply> {
  const response = await checked(await fetch(path, { signal: AbortSignal.timeout(10_000) }));
  return (await response.json()) as Reply;
}

export const getStatus = () => get<Status>(inRoom("status"));
export const getRooms = () => get<Room[]>("rooms");
export const getBests = (query: URLSearchParams) => get<Best[]>(`records?${query.toString()}`);
export const getRanks = (query: URLSearchParams) => get<Rank[]>(`ranks?${query.toString()}`);

/** The server limits these requests by address, which many players may share, and asks them to wait a second. */
async function fetchOfRun(id: number, file: string): Promise<Response> {
  for (let tries = 1; ; tries++) {
    const response = await fetch(`replays/${id}${file}`, { signal: AbortSignal.timeout(600_000) });
    if (tries === MAX_TRIES || !response.headers.has("retry-after")) return response;
    await new Promise((resolve) => setTimeout(resolve, 1000 * tries * (1 + Math.random())));
  }
}

export async function getRun(id: number): Promise<StoredRun> {
  return (await (await checked(await fetchOfRun(id, "/record"))).json()) as StoredRun;
}

/** A run's replay, its path or its map. Gives nothing where the server has none. */
export async function getRunFile(id: number, file: "" | "/path" | "/map"): Promise<Uint8Array | undefined> {
  const response = await fetchOfRun(id, file);
  return response.status === 404 ? undefined : new Uint8Array(await (await checked(response)).arrayBuffer());
}
