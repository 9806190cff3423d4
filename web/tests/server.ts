import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";

const BUILT = resolve(process.env.CARGO_TARGET_DIR ?? join(import.meta.dirname, "../../target"), "debug");

/** Runs what `cargo test --workspace` built, and gives its output. A failure throws. */
export async function run(program: string, ...options: string[]): Promise<string> {
  return (await promisify(execFile)(join(BUILT, program), options, { maxBuffer: 1 << 28 })).stdout;
}

/** A real server on loopback ports, free ones unless `options` name some. */
export async function serve(data: string, options: string[], program = join(BUILT, "surfd")) {
  const ports = options.includes("--http") ? [] : ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"];
  const child = spawn(program, ["serve", "--data", data, ...ports, ...options], {
    stdio: ["pipe", "pipe", "inherit"],
    env: { ...process.env, SURFD_LOG: "error" },
  });
  const exited = once(child, "exit");
  for await (const line of createInterface(child.stdout)) {
    const url = /^ +play +(\S+)/.exec(line)?.[1];
    if (!url) continue;
    return {
      url,
      data,
      admin: (...command: string[]) => run("surfd", "admin", "--data", data, ...command),
      stop: async (signal: NodeJS.Signals = "SIGKILL") => {
        child.kill(signal);
        await exited;
      },
    };
  }
  throw new Error("The server did not start.");
}

/** Of the best full run on the present map. */
export async function recordId(url: string): Promise<string> {
  const [record] = (await (await fetch(`${url}records`)).json()) as { id: number }[];
  return String(record?.id);
}

/** A simulated link in front of a server's UDP port. */
export function relay(to: string, listen: string, link: string) {
  const child = spawn(join(BUILT, "surfd"), ["relay", to, "--listen", listen, "--link", link], {
    stdio: "ignore",
  });
  const exited = once(child, "exit");
  return async () => {
    child.kill();
    await exited;
  };
}

export type Server = Awaited<ReturnType<typeof serve>>;
