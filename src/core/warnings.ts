export type Warn = (message: string) => void;

/** Passes each message on the first time that it comes. */
export function onceEach(onWarning?: Warn): Warn {
  const warned = new Set<string>();
  return (message) => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
}
