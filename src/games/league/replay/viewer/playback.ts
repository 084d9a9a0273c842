// The viewer's state: what a round shows of each hero, the link in the address bar, and the clock.
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { clamp } from '../../../../core/numbers.ts';
import type { Cell, HeroClass } from '../../vocabulary.ts';
import type { DeathOrRevival, HeroCondition, Recording, Scene, Timeline } from '../recording.ts';

/** A hero as it ends a round. */
export interface HeroFrame extends Cell, HeroCondition {
  readonly id: number;
  readonly name: string;
  readonly class: HeroClass;
  readonly offMap: boolean;
  /** Set while the hero is dead. */
  readonly death: DeathOrRevival | undefined;
}

function findValue<Value>(timeline: Timeline<Value>, round: number): Value {
  return timeline.findLast(([since]) => since <= round)![1];
}

export function buildHeroFrames({ heroes, terrain }: Recording, round: number): HeroFrame[] {
  return heroes.map(({ name, class: heroClass, cells, conditions, fates }, id) => {
    const [row, col] = findValue(cells, round);
    const condition = findValue(conditions, round);
    const death = condition.hp > 0 ? undefined : fates.findLast((fate) => fate.round <= round);
    return { id, name, class: heroClass, row, col, offMap: !terrain[row]?.[col], death, ...condition };
  });
}

/** The scenes that a hero is in, or all if none is chosen. */
export const filterScenes = (scenes: readonly Scene[], hero: number | undefined): readonly Scene[] =>
  hero === undefined ? scenes : scenes.filter(({ heroes }) => heroes.includes(hero));

/** Says whether a hero is off the map, dead or under an effect. Empty if it is none of these. */
export function describeStatus({ death, effect, offMap }: HeroFrame): string {
  const state = death ? `Dead: ${death.text} in round ${death.round}` : effect?.text;
  return [offMap && 'Off the map', state].filter(Boolean).join('. ');
}

export const describeSurvivors = (heroes: readonly HeroFrame[]): string =>
  `${heroes.filter(({ death }) => !death).length} of ${heroes.length} alive`;

/** What a link to the page can name. */
export interface View {
  /** 0 is the start. */
  readonly round: number;
  readonly hero: number | undefined;
  /** The scene that the map points out, by its index in the round. */
  readonly scene: number | undefined;
}

const FIELDS = ['round', 'hero', 'scene'] as const;

export const formatLink = (view: Partial<View>): string =>
  `#${FIELDS.flatMap((name) => (view[name] === undefined ? [] : `${name}=${view[name]}`)).join('&')}`;

const checkIndex = (items: readonly unknown[] | undefined, at: number | undefined): number | undefined =>
  at !== undefined && items?.[at] ? at : undefined;

/** A round past the end is the last one, and whatever else makes no sense is ignored. */
export function parseLink(hash: string, { scenes, heroes }: Recording): View {
  const fields = new URLSearchParams(hash.slice(1));
  const [round = 0, hero, scene] = FIELDS.map((name) => {
    const text = fields.get(name) ?? '';
    return /^\d+$/.test(text) ? Number(text) : undefined;
  });
  return {
    round: Math.min(round, scenes.length - 1),
    hero: checkIndex(heroes, hero),
    scene: checkIndex(scenes[round], scene),
  };
}

/** Browsers refuse a page that rewrites its address too often, as a dragged slider would. */
const LEAST_GAP_MS = 300;

/** Keeps `link` in the address bar, and calls `follow` when the user goes to another link. */
function useAddress(link: string, follow: (hash: string) => void): void {
  const writtenAt = useRef(-Infinity);

  useLayoutEffect(() => {
    // `location` may have been rewritten by the time that the event arrives, so the event's own URL is read.
    const listener = ({ newURL }: HashChangeEvent): void => follow(new URL(newURL).hash);
    addEventListener('hashchange', listener);
    return () => removeEventListener('hashchange', listener);
  }, []);

  useLayoutEffect(() => {
    if (link === location.hash) return undefined;
    function write(): void {
      writtenAt.current = performance.now();
      history.replaceState(null, '', link);
    }
    // The wait runs from the last write, so that a stream of changes cannot delay the next write for ever.
    const timer = setTimeout(write, Math.max(0, writtenAt.current + LEAST_GAP_MS - performance.now()));
    return () => clearTimeout(timer);
  });
}

interface PlaybackState extends View {
  readonly playing: boolean;
  /** In rounds a second. */
  readonly speed: number;
}

export interface Playback extends PlaybackState {
  readonly lastRound: number;
  readonly goTo: (round: number) => void;
  readonly step: (rounds: number) => void;
  readonly togglePlay: () => void;
  readonly setSpeed: (speed: number) => void;
  readonly choose: (hero: number | undefined) => void;
  readonly pointAt: (scene: number | undefined) => void;
}

/** The round, hero and scene on show, kept in step with the page's address and with the clock. */
export function usePlayback(recording: Recording): Playback {
  const lastRound = recording.scenes.length - 1;
  const [state, setState] = useState<PlaybackState>(() => ({
    ...parseLink(location.hash, recording),
    playing: false,
    speed: 1,
  }));
  const { playing, speed } = state;

  function change(changes: (now: PlaybackState) => Partial<PlaybackState>): void {
    setState((now) => {
      const changed = changes(now);
      const round = clamp(changed.round ?? now.round, 0, lastRound);
      const next = { ...now, ...(round !== now.round && { scene: undefined }), ...changed };
      return { ...next, round, playing: next.playing && round < lastRound };
    });
  }

  useAddress(formatLink(state), (hash) => change(() => ({ ...parseLink(hash, recording), playing: false })));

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
