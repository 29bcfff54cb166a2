// Taking turns at a file that is read, changed and written back.

/**
 * Runs `action` while no other caller, in this program or another, has the file at `path`. `onWait` is called if that
 * takes a while. A file that does not exist yet needs no turn.
 */
export async function withFileLock<Result>(
  path: string,
  action: () => Result | Promise<Result>,
  onWait?: () => void,
): Promise<Result> {
  for (;;) {
    const file = openIfFile(path);
    if (!file) return await action();
    try {
      const timer = setTimeout(() => onWait?.(), 200);
      await file.lock(true).finally(() => clearTimeout(timer));
      // Whoever had it may have put a new file in its place, which is then the one to wait for.
      const current = openIfFile(path);
      const isSame = current?.statSync().ino === file.statSync().ino;
      current?.close();
      if (isSame) return await action();
    } finally {
      file.close();
    }
  }
}

/** Why a path cannot be opened is for its reader or writer to say. */
function openIfFile(path: string): Deno.FsFile | undefined {
  try {
    return Deno.statSync(path).isFile ? Deno.openSync(path, { read: true, write: true }) : undefined;
  } catch {
    return undefined;
  }
}
