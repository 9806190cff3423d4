import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { get } from "node:https";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { freeAddress } from "./steam";

/** Let's Encrypt's test authority, on loopback. Its certificates last for `seconds`. */
export async function startPebble(folder: string, seconds: number) {
  await mkdir(folder, { recursive: true });
  const [certificate, privateKey] = [join(folder, "cert.pem"), join(folder, "key.pem")];
  await promisify(execFile)("openssl", [
    ..."req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=pebble".split(" "),
    ...["-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"],
    ...["-out", certificate, "-keyout", privateKey],
  ]);
  const [listenAddress, managementListenAddress] = [await freeAddress(), await freeAddress()];
  const challenges = await freeAddress();
  const httpPort = Number(challenges.split(":")[1]);
  const pebble = { listenAddress, managementListenAddress, certificate, privateKey, httpPort };
  const config = join(folder, "pebble.json");
  await writeFile(config, JSON.stringify({ pebble: { ...pebble, certificateValidityPeriod: seconds } }));
  const child = spawn("pebble", ["-config", config], {
    stdio: "ignore",
    env: { ...process.env, PEBBLE_VA_NOSLEEP: "1", PEBBLE_WFE_NONCEREJECT: "0", PEBBLE_AUTHZREUSE: "0" },
  });
  const [exited, ca] = [once(child, "exit"), await readFile(certificate)];
  const read = (path: string) =>
    new Promise<string>((resolve, reject) =>
      get(`https://${managementListenAddress}/${path}`, { ca }, (reply) => resolve(text(reply))).on(
        "error",
        reject,
      ),
    );
  await expect.poll(() => read("roots/0").catch(() => "")).toContain("CERTIFICATE");
  return {
    /** What a client of its directory must trust. */
    certificate,
    directory: `https://${listenAddress}/dir`,
    /** Where it looks for the answer to a challenge. */
    challenges,
    root: await read("roots/0"),
    intermediate: await read("intermediates/0"),
    stop: async () => {
      child.kill();
      await exited;
    },
  };
}
