function plain(_key: string, value: unknown): unknown {
  if (value instanceof Map) return Object.fromEntries(value);
  if (value instanceof Set) return [...(value as Set<unknown>)];
  return typeof value === 'bigint' ? String(value) : value;
}

/** JSON in which a `Map` is an object and a `Set` is a list, where `JSON.stringify` would leave them empty. */
export const toJson = (data: unknown): string => JSON.stringify(data, plain);
