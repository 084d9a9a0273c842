import type { Recording } from '../recording.ts';

/** What a link to the page can name. */
export interface View {
  /** 0 is the start. */
  readonly round: number;
  readonly hero: number | undefined;
  /** The one that is pointed out, by its place in the round. */
  readonly scene: number | undefined;
}

const FIELDS = ['round', 'hero', 'scene'] as const;

export const linkTo = (view: Partial<View>): string =>
  `#${FIELDS.flatMap((name) => (view[name] === undefined ? [] : `${name}=${view[name]}`)).join('&')}`;

const indexIn = (items: readonly unknown[] | undefined, at: number | undefined): number | undefined =>
  at !== undefined && items?.[at] ? at : undefined;

/** A round past the end is the last one, and whatever else makes no sense is ignored. */
export function viewOf(hash: string, { scenes, heroes }: Recording): View {
  const fields = new URLSearchParams(hash.slice(1));
  const [round = 0, hero, scene] = FIELDS.map((name) => {
    const text = fields.get(name) ?? '';
    return /^\d+$/.test(text) ? Number(text) : undefined;
  });
  return {
    round: Math.min(round, scenes.length - 1),
    hero: indexIn(heroes, hero),
    scene: indexIn(scenes[round], scene),
  };
}
