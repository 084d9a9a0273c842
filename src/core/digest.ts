import { createHash, hash } from 'node:crypto';
import { readInPieces } from './files.ts';

export const digestBytes = (content: string | Uint8Array): string => hash('sha256', content);

export const digestData = (data: unknown): string => digestBytes(JSON.stringify(data));

export function digestParts(parts: Iterable<string | Uint8Array>): string {
  const digest = createHash('sha256');
  for (const part of parts) digest.update(part);
  return digest.digest('hex');
}

export const digestFile = (path: string): string => digestParts(readInPieces(path));

/** JSON with a digest of its own content, by which any later change shows. */
export const formatSealed = (content: object): string =>
  `${JSON.stringify({ ...content, digest: digestData(content) })}\n`;

/** The fields of a JSON object, or none for any other text, and whether they are as `formatSealed` wrote them. */
export function parseSealed(text: string): { content: object; isIntact: boolean; isSealed: boolean } {
  try {
    const { digest, ...content } = JSON.parse(text) as Record<string, unknown>;
    return { content, isIntact: digest === digestData(content), isSealed: digest !== undefined };
  } catch {
    return { content: {}, isIntact: false, isSealed: false };
  }
}
