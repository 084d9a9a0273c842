// Finds, reads and replaces the parts in which two states of a module's game differ.
import { isObject, toJson } from './plain-data.ts';

/** A fact about one part of a state. */
export interface StateFact {
  /** The keys that lead from the state to the part. */
  readonly path: readonly unknown[];
  /** A shuffle changes a list's value, and leaves its members and its length. */
  readonly aspect: 'value' | 'members' | 'length';
}

type Holder = Record<string, unknown>;

const isList = (part: unknown): part is Iterable<unknown> =>
  Array.isArray(part) || part instanceof Set || ArrayBuffer.isView(part);

const listKeys = (holder: object): unknown[] =>
  holder instanceof Map ? [...holder.keys()] : Object.keys(holder);

function readChild(holder: unknown, key: unknown): unknown {
  if (holder instanceof Map) return holder.get(key);
  return isObject(holder) ? (holder as Holder)[key as string] : undefined;
}

const readPart = (state: object, path: readonly unknown[]): unknown => path.reduce(readChild, state);

export function readFact(state: object, { path, aspect }: StateFact): string {
  const part = readPart(state, path);
  if (aspect === 'value' || !isList(part)) return toJson([part]);
  const members = [...part];
  return aspect === 'length' ? String(members.length) : members.map(toJson).sort().join();
}

/** The facts that differ between two states. Those of a part come before those of the parts within it. */
export function findDifferences(one: object, other: object, path: readonly unknown[] = []): StateFact[] {
  const differs = (fact: StateFact): boolean => readFact(one, fact) !== readFact(other, fact);
  const [part, otherPart] = [readPart(one, path), readPart(other, path)];
  if (!isObject(part) || !isObject(otherPart)) return [];
  return [...new Set([...listKeys(part), ...listKeys(otherPart)])].flatMap((key) => {
    const value: StateFact = { path: [...path, key], aspect: 'value' };
    if (!differs(value)) return [];
    const aspects = isList(readChild(part, key)) ? (['members', 'length'] as const) : [];
    const ofList = aspects.map((aspect) => ({ ...value, aspect })).filter(differs);
    return [value, ...ofList, ...findDifferences(one, other, value.path)];
  });
}

/** Gives `target` a copy of the part that `source` has at the path. */
export function copyPart(source: object, target: object, path: readonly unknown[]): void {
  const holder = readPart(target, path.slice(0, -1));
  const part = structuredClone(readPart(source, path));
  if (holder instanceof Map) holder.set(path.at(-1), part);
  else if (isObject(holder)) (holder as Holder)[path.at(-1) as string] = part;
}

export function describeFact({ path, aspect }: StateFact): string {
  const name = ['state', ...path].join('.');
  return aspect === 'value' ? name : `the ${aspect} of ${name}`;
}
