import type { Bytes } from "../core/abi";
import type { Core } from "../core/core";
import { fromHex } from "../format";
import type { Status } from "./api";

export function gameAddress(status: Status): string {
  // Browsers try only ::1 for localhost, and the server listens on IPv4 unless told otherwise.
  const host = location.hostname === "localhost" ? "127.0.0.1" : location.hostname;
  return status.public_address ?? `${host}:${status.quic_port}`;
}

// The DOM's types do not say what a transport's streams carry.
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters
async function drain<Item>(stream: ReadableStream, take: (item: Item) => unknown): Promise<void> {
  const reader = (stream as ReadableStream<Item>).getReader();
  for (let next; !(next = await reader.read()).done;) {
    if ((await take(next.value)) === false) return reader.cancel();
  }
}

/**
 * Datagrams that may wait, each way. Chromium's default is 1, and it tells of each one sent only between frames. A slow
 * page would then send one a frame, and its input would fall seconds behind.
 */
const BUFFERED_DATAGRAMS = 256;
/** Each direction's limit, under its newer name and its older. */
const BUFFER_LIMITS = [
  ["outgoingMaxBufferedDatagrams", "outgoingHighWaterMark"],
  ["incomingMaxBufferedDatagrams", "incomingHighWaterMark"],
] as const;

const ignore = () => undefined;

/** One WebTransport session. What arrives goes straight to the core. */
export class Link {
  /** Settles when the session has ended, for whatever reason. */
  readonly ended: Promise<unknown>;
  private readonly control: WritableStreamDefaultWriter<Bytes>;
  private readonly datagrams: WritableStreamDefaultWriter<Bytes>;
  private isOpen = true;

  private constructor(
    private readonly core: Core,
    private readonly transport: WebTransport,
    stream: WebTransportBidirectionalStream,
  ) {
    // Newer browsers have only the method, and older ones only the property.
    const duplex = transport.datagrams as typeof transport.datagrams & {
      createWritable?: () => WritableStream;
    };
    for (const [newer, older] of BUFFER_LIMITS)
      Reflect.set(duplex, newer in duplex ? newer : older, BUFFERED_DATAGRAMS);
    this.datagrams = ((duplex.createWritable?.() ?? duplex.writable) as WritableStream<Bytes>).getWriter();
    this.control = (stream.writable as WritableStream<Bytes>).getWriter();
    const pass = (name: "control" | "datagram") => (bytes: Uint8Array) =>
      this.isOpen && core.ask(name, { now: performance.now() }, bytes);
    drain<Uint8Array>(duplex.readable, pass("datagram")).catch(ignore);
    drain<ReadableStream<Uint8Array>>(transport.incomingUnidirectionalStreams, (map) =>
      this.readMap(map),
    ).catch(ignore);
    this.ended = drain<Uint8Array>(stream.readable, pass("control")).catch(ignore);
  }

  static async open(core: Core, status: Status): Promise<Link> {
    const transport = new WebTransport(`https://${gameAddress(status)}/`, {
      serverCertificateHashes: status.browser_fingerprints.map((hash) => ({
        algorithm: "sha-256",
        value: new Uint8Array(fromHex(hash)),
      })),
    });
    transport.closed.catch(ignore);
    await transport.ready;
    return new Link(core, transport, await transport.createBidirectionalStream());
  }

  private async readMap(stream: ReadableStream<Uint8Array>): Promise<void> {
    let first = true;
    await drain(stream, (bytes: Uint8Array) => {
      const isWanted = this.isOpen && this.core.ask("map", { first, last: false }, bytes)[0];
      first = false;
      return isWanted;
    });
    if (this.isOpen) this.core.ask("map", { first: false, last: true });
  }

  send(control: Bytes | undefined, datagrams: Bytes[]): void {
    if (control?.length) this.control.write(control).catch(ignore);
    for (const datagram of datagrams) this.datagrams.write(datagram).catch(ignore);
  }

  close(): void {
    this.isOpen = false;
    this.transport.close();
  }
}
