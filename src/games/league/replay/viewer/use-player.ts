import { useEffect, useState } from 'preact/hooks';
import type { Recording } from '../recording.ts';
import { linkTo, viewOf, type View } from './view.ts';

/** Browsers refuse a page that rewrites its address too often, as a dragged slider would. */
const ADDRESS_DELAY_MS = 300;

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
}

/** The round and the hero on show, kept in step with the page's address and with the clock. */
export function usePlayer(recording: Recording): Player {
  const lastRound = recording.scenes.length - 1;
  const linked = (): View => viewOf(location.hash, recording);
  const [state, setState] = useState<State>(() => ({ ...linked(), playing: false, speed: 1 }));
  const { round, hero, playing, speed } = state;

  function change(changes: (now: State) => Partial<State>): void {
    setState((now) => {
      const next = { ...now, ...changes(now) };
      const round = Math.max(0, Math.min(next.round, lastRound));
      return { ...next, round, playing: next.playing && round < lastRound };
    });
  }

  useEffect(() => {
    const follow = (): void => change(() => ({ ...linked(), playing: false }));
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, []);

  useEffect(() => {
    const timer = setTimeout(() => history.replaceState(null, '', linkTo(state)), ADDRESS_DELAY_MS);
    return () => clearTimeout(timer);
  }, [round, hero]);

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
    choose: (hero) => change(() => ({ hero })),
  };
}
