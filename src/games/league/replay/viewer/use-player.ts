import { useEffect, useState } from 'preact/hooks';
import type { Recording } from '../recording.ts';
import { clamp } from './layout.ts';
import { useAddress } from './use-address.ts';
import { linkTo, viewOf, type View } from './view.ts';

interface State extends View {
  readonly playing: boolean;
  /** In rounds a second. */
  readonly speed: number;
}

export interface Player extends State {
  readonly lastRound: number;
  readonly goTo: (round: number) => void;
  readonly step: (rounds: number) => void;
  readonly togglePlay: () => void;
  readonly setSpeed: (speed: number) => void;
  readonly choose: (hero: number | undefined) => void;
  readonly pointAt: (scene: number | undefined) => void;
}

/** What is on show, kept in step with the page's address and with the clock. */
export function usePlayer(recording: Recording): Player {
  const lastRound = recording.scenes.length - 1;
  const [state, setState] = useState<State>(() => ({
    ...viewOf(location.hash, recording),
    playing: false,
    speed: 1,
  }));
  const { playing, speed } = state;

  function change(changes: (now: State) => Partial<State>): void {
    setState((now) => {
      const changed = changes(now);
      const round = clamp(changed.round ?? now.round, 0, lastRound);
      const next = { ...now, ...(round !== now.round && { scene: undefined }), ...changed };
      return { ...next, round, playing: next.playing && round < lastRound };
    });
  }

  useAddress(linkTo(state), (hash) => change(() => ({ ...viewOf(hash, recording), playing: false })));

  useEffect(() => {
    if (!playing) return undefined;
    const advance = (): void => change((now) => (now.playing ? { round: now.round + 1 } : {}));
    const timer = setInterval(advance, 1000 / speed);
    return () => clearInterval(timer);
  }, [playing, speed]);

  return {
    ...state,
    lastRound,
    goTo: (round) => change(() => ({ round, playing: false })),
    step: (rounds) => change((now) => ({ round: now.round + rounds, playing: false })),
    togglePlay: () =>
      change((now) => ({ playing: !now.playing, round: now.round === lastRound ? 0 : now.round })),
    setSpeed: (speed) => change(() => ({ speed })),
    choose: (hero) => change(() => ({ hero, scene: undefined })),
    pointAt: (scene) => change(() => ({ scene })),
  };
}
