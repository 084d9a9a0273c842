import type { Recording } from '../recording.ts';

/** What a link to the page can name. */
export interface View {
  /** 0 is the start. */
  readonly round: number;
  readonly hero: number | undefined;
}

export const linkTo = ({ round, hero }: View): string =>
  `#round=${round}${hero === undefined ? '' : `&hero=${hero}`}`;

/** A round past the end is the last one, and whatever else makes no sense is ignored. */
export function viewOf(hash: string, { scenes, heroes }: Recording): View {
  const fields = new URLSearchParams(hash.slice(1));
  const [round = 0, hero] = ['round', 'hero'].map((name) => {
    const text = fields.get(name) ?? '';
    return /^\d+$/.test(text) ? Number(text) : undefined;
  });
  return {
    round: Math.min(round, scenes.length - 1),
    hero: hero !== undefined && hero < heroes.length ? hero : undefined,
  };
}
