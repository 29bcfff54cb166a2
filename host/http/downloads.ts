// Files that a server has made, kept in memory for a while under names that cannot be guessed.

/** A file that was sent, or is to be fetched. */
export interface Attachment {
  file: string;
  bytes: Uint8Array;
}

const ROUTE = "/download_file/";
const KEPT_MILLISECONDS = 30 * 60_000;
const MOST = { bytes: 64 * 2 ** 20, files: 1000 };

/** Whether a field or an answer is a file. JSON cannot make one. */
export function isAttachment(value: unknown): value is Attachment {
  return (value as Attachment | undefined)?.bytes instanceof Uint8Array;
}

/** The files of one server. The oldest go first when there are too many. */
export class Downloads {
  readonly #files = new Map<string, Attachment & { until: number }>();
  #bytes = 0;

  /** Keeps a file, and gives the path at which it can be fetched. */
  keep({ file, bytes }: Attachment): string {
    const name = file.replace(/^.*[\\/]/s, "").replace(/[^\w.-]/g, "_").slice(-100);
    const path = `${ROUTE}${crypto.randomUUID()}.${name}`;
    this.#files.set(path, { file: name, bytes, until: Date.now() + KEPT_MILLISECONDS });
    this.#bytes += bytes.length;
    this.#sweep();
    return path;
  }

  /** The response for a path, if a file is kept there. It is never shown as a page. */
  response(path: string, headers: Record<string, string>): Response | undefined {
    this.#sweep();
    const kept = this.#files.get(path);
    return kept && new Response(kept.bytes.slice(), {
      headers: {
        ...headers,
        "content-type": "application/octet-stream",
        "content-disposition": `attachment; filename="${kept.file}"`,
      },
    });
  }

  #sweep(): void {
    for (const [path, { bytes, until }] of this.#files) {
      if (until > Date.now() && this.#bytes <= MOST.bytes && this.#files.size <= MOST.files) return;
      this.#files.delete(path);
      this.#bytes -= bytes.length;
    }
  }
}
