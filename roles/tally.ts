// Counting by name.

/** How often each key was added, in the order in which they first came. */
export class Tally extends Map<string, number> {
  add(key: string, amount = 1): void {
    this.set(key, this.count(key) + amount);
  }

  /** 0 for a key that was never added. */
  count(key: string): number {
    return this.get(key) ?? 0;
  }

  /** The counts of some keys together. */
  sum(keys: readonly string[]): number {
    return keys.reduce((sum, key) => sum + this.count(key), 0);
  }

  /** Its keys. Of two that tie, the earlier comes first. */
  commonestFirst(): string[] {
    return [...this.keys()].sort((a, b) => this.count(b) - this.count(a));
  }
}
