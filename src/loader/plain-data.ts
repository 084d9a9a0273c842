export const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

/**
 * The constructors of the objects that `structuredClone` keeps whole, beside typed arrays. `undefined` stands for an
 * object with no prototype.
 */
const PLAIN_KINDS = new Set(['Object', 'Array', 'Map', 'Set', 'Date', undefined]);

function toJsonValue(_key: string, value: unknown): unknown {
  if (value instanceof Map) return [...value.keys()].some(isObject) ? [...value] : Object.fromEntries(value);
  if (value instanceof Set || ArrayBuffer.isView(value)) return [...(value as Iterable<unknown>)];
  return typeof value === 'bigint' ? String(value) : value;
}

/** JSON in which a `Map` is an object, or pairs if its keys are objects, and a `Set` or a typed array is a list. */
export const toJson = (data: unknown): string => JSON.stringify(data, toJsonValue);

function listParts(data: object): [key: unknown, part: unknown][] {
  if (data instanceof Map) return [...data];
  return Object.entries(data instanceof Set ? [...data] : data);
}

/** Names the first part of `data` that a copy or JSON would not keep. `path` is what to call the whole. */
export function findFlaw(data: unknown, path: string, holders: readonly object[] = []): string | undefined {
  if (typeof data === 'function' || typeof data === 'symbol') return `${path} is a ${typeof data}`;
  if (!isObject(data) || ArrayBuffer.isView(data)) return undefined;
  if (holders.includes(data)) return `${path} refers back to what holds it; keep ids in place of objects`;
  const kind = (Object.getPrototypeOf(data) as object | null)?.constructor.name;
  if (!PLAIN_KINDS.has(kind)) return `${path} is an instance of ${kind!}, and a copy would lose its methods`;
  const within = [...holders, data];
  for (const [key, part] of listParts(data)) {
    const flaw = findFlaw(part, `${path}.${String(key)}`, within);
    if (flaw !== undefined) return flaw;
  }
  return undefined;
}
