import type { JSX } from 'preact';
import { clamp, UNIT } from './layout.ts';
import { describeAll, nextOf, placed, SMALLEST_PIECE_WITH, tokensOf, type PiecesProps } from './pieces.tsx';
import { BADGE, CountShape, EffectShape } from './symbols.tsx';

/** In CSS pixels. Only on a piece too small to bear it is a badge any smaller. */
const READABLE_BADGE = 15;
/** The least keeps a badge within its piece's square, and so off the neighbours. */
const SHARE_OF_PIECE = { least: 0.36, most: 0.85 };

/** Puts a badge on a corner of a piece of this many pixels. A larger one lies further out, clear of the id. */
function onCorner(side: -1 | 1, size: number): string {
  const share = clamp(READABLE_BADGE / size, SHARE_OF_PIECE.least, SHARE_OF_PIECE.most);
  const offset = side * (20 + 30 * share);
  return `translate(${offset} ${offset}) scale(${(share * UNIT) / BADGE})`;
}

/** Effects, and the count of those that a cell has no room for. They lie over all pieces, so that none hides them. */
export function Badges({ gatherings, chosen, size, choose }: PiecesProps): JSX.Element {
  const affected = tokensOf(gatherings).filter(({ hero }) => hero.effect && !hero.death);
  const crowds = size < SMALLEST_PIECE_WITH.count ? [] : gatherings.filter(({ rest }) => rest.length > 0);
  return (
    <>
      {crowds.map(({ centre, rest }) => (
        <g
          class={`piece crowd ${rest.some(({ death }) => death) ? 'fatal' : ''}`}
          style={placed(centre)}
          onClick={() => choose(nextOf(rest, chosen))}
        >
          <title>{describeAll(rest)}</title>
          <g transform={onCorner(1, size)}>
            <CountShape count={rest.length} />
          </g>
        </g>
      ))}
      <g class="effects">
        {affected.map(({ hero, slot }) => (
          <g key={hero.id} style={placed(slot, slot.scale)}>
            <g transform={onCorner(-1, size * slot.scale)}>
              <EffectShape stuns={hero.effect!.stuns} />
            </g>
          </g>
        ))}
      </g>
    </>
  );
}
