// What passes between the page and the core: the generated types, and names for parts of them.

import type { Answer, Request, UiEvent } from "./generated";

export type * from "./generated";

/** Of a union of objects that have one key each. */
type KeyOf<Union> = Union extends unknown ? keyof Union : never;
type ValueOf<Union, Key> = Union extends unknown ? Union[Key & keyof Union] : never;

export type RequestName = KeyOf<Request>;
export type ArgumentOf<Name extends RequestName> = ValueOf<Request, Name>;
export type AnswerTo<Name extends RequestName> = ValueOf<Answer, Name> | null;

export type Split = Extract<UiEvent, { kind: "split" }>;
export type Spawned = Extract<UiEvent, { kind: "spawned" }>;
export type Vec3 = [number, number, number];
