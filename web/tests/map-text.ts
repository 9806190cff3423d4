// Writes small GoldSrc `.map` files.

/** A Valve 220 brush between two corners. */
export function box([x, y, z]: [number, number, number], [X, Y, Z]: [number, number, number]): string {
  const planes = [
    [x, y, z, x, Y, z, x, y, Z],
    [X, y, z, X, y, Z, X, Y, z],
    [x, y, z, x, y, Z, X, y, z],
    [x, Y, z, X, Y, z, x, Y, Z],
    [x, y, z, X, y, z, x, Y, z],
    [x, y, Z, x, Y, Z, X, y, Z],
  ];
  const side = (plane: number[]) =>
    `${[0, 3, 6].map((at) => `( ${plane.slice(at, at + 3).join(" ")} )`).join(" ")} stone [ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1`;
  return `{\n${planes.map(side).join("\n")}\n}`;
}

export function entity(keys: Record<string, string | number>, ...brushes: string[]): string {
  const pairs = Object.entries(keys).map(([key, value]) => `"${key}" "${value}"`);
  return ["{", ...pairs, ...brushes, "}\n"].join("\n");
}

/** A floor at z = 0, with a spawn in its middle that faces along x. */
export const FLOOR =
  entity({ classname: "worldspawn" }, box([-512, -512, -16], [512, 512, 0])) +
  entity({ classname: "info_player_start", origin: "0 0 40" });
