import { SingleBar } from 'cli-progress';

export interface Progress {
  readonly update: (done: number, total: number) => void;
  readonly stop: () => void;
}

/** A bar on stderr with the time left. It draws only on a terminal, and leaves nothing behind. */
export function progressBar(unit: string): Progress {
  const format = `{bar} {value}/{total} ${unit}, {eta_formatted} left`;
  // With line wrapping left alone, an interrupted bar leaves the terminal as it was.
  const bar = new SingleBar({
    format,
    stream: process.stderr,
    clearOnComplete: true,
    linewrap: true,
    etaBuffer: 50,
  });
  let started = false;
  return {
    update(done, total) {
      // An update straight after the start would show a speed of 0, and "NFs left".
      if (started) {
        bar.setTotal(total);
        bar.update(done);
      } else bar.start(total, done);
      started = true;
    },
    stop: () => bar.stop(),
  };
}
