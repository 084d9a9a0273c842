/** Passes each message on the first time that it comes. */
export function onceEach(onWarning?: (message: string) => void): (message: string) => void {
  const warned = new Set<string>();
  return (message) => {
    if (!warned.has(message)) onWarning?.(message);
    warned.add(message);
  };
}
