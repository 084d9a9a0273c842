import { closeSync, fstatSync, openSync, readSync } from 'node:fs';

const EXCERPT_BYTES = 8192;

export function readPart(descriptor: number, position: number, length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  return bytes.subarray(0, readSync(descriptor, bytes, 0, length, position));
}

/** A file that takes one of a program's streams. It is read through its descriptor, whatever becomes of its path. */
export class Capture {
  readonly descriptor: number;

  constructor(path: string) {
    this.descriptor = openSync(path, 'ax+');
  }

  get size(): number {
    return fstatSync(this.descriptor).size;
  }

  /** All of a short text. Of a long one the start, where compilers tell the cause, and the end, where crashes do. */
  excerpt(): string {
    const { descriptor, size } = this;
    if (size <= EXCERPT_BYTES) return readPart(descriptor, 0, size).toString();
    const half = EXCERPT_BYTES / 2;
    return [0, size - half]
      .map((position) => readPart(descriptor, position, half).toString())
      .join('\n...\n');
  }

  close(): void {
    closeSync(this.descriptor);
  }
}
