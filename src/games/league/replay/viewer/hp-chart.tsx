import type { JSX } from 'preact';
import type { Condition, HeroRecord } from '../recording.ts';

interface Props {
  readonly hero: HeroRecord;
  readonly round: number;
  readonly lastRound: number;
}

/** Each round is one step wide, and shows the HP at its end. */
export function HpChart({ hero: { name, conditions }, round, lastRound }: Props): JSX.Element {
  const top = conditions.reduce((most, [, { hp, maxHp }]) => Math.max(most, hp, maxHp), 0);
  const width = lastRound + 1;
  // Shares of the top, because browsers draw coordinates in the millions badly.
  const steps = (field: keyof Pick<Condition, 'hp' | 'maxHp'>): string =>
    conditions
      .map(([since, condition]) => `${since === 0 ? 'M0 ' : `H${since}V`}${1 - condition[field] / top}`)
      .join('') + `H${width}`;
  return (
    <div class="chart" role="img" aria-label={`The HP of ${name} over time`}>
      <div class="scale">
        <span>{top}</span>
        <span>0</span>
      </div>
      <svg viewBox={`0 0 ${width} 1`} preserveAspectRatio="none">
        <path class="area" d={`${steps('hp')}V1H0Z`} />
        <path class="most" d={steps('maxHp')} />
        <path class="hp" d={steps('hp')} />
        <path class="now" d={`M${round + 0.5} 0V1`} />
      </svg>
      <div class="caption">
        <span>Start</span>
        <span>HP, and its maximum (dashed)</span>
        <span>{lastRound}</span>
      </div>
    </div>
  );
}
