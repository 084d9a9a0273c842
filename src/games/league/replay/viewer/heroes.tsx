// The panels about heroes: the chosen hero's card, the table of all heroes, and the results.
import type { JSX, Ref } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { HeroCondition, HeroRecord, Recording } from '../recording.ts';
import { describeStatus, describeSurvivors, type HeroFrame, type Playback } from './playback.ts';
import { CauseLink, HeroShape, Icon, IconButton, useFirstFew } from './widgets.tsx';

interface HeroCardProps {
  readonly recording: Recording;
  readonly playback: Playback;
}

export function HeroMenu({ recording, playback: { hero, choose } }: HeroCardProps): JSX.Element {
  const options = useMemo(
    () => recording.heroes.map(({ name }, id) => <option value={id}>{name}</option>),
    [],
  );
  return (
    <label>
      Follow{' '}
      <select
        class="hero-menu"
        value={hero ?? ''}
        onChange={({ currentTarget: { value } }) => choose(value === '' ? undefined : Number(value))}
      >
        <option value="">no hero</option>
        {options}
      </select>
    </label>
  );
}

export function HeroCard({
  recording,
  playback,
  hero,
}: HeroCardProps & { readonly hero: HeroFrame }): JSX.Element {
  const { round, lastRound, goTo, choose } = playback;
  const { id, name, level, xp, hp, maxHp, row, col } = hero;
  const record = recording.heroes[id]!;
  const [fates, more] = useFirstFew(record.fates);
  const ref = useRef<HTMLElement>(null);
  // Choosing a hero in the table scrolls the table out of sight, so the focus moves to this card.
  useLayoutEffect(() => {
    if (document.activeElement?.closest('.roster')) ref.current!.focus({ preventScroll: true });
  }, [id]);
  return (
    <section ref={ref} tabIndex={-1} class={`panel card ${hero.class}`} aria-label="Chosen hero">
      <header>
        <h2>
          <Icon>
            <HeroShape of={hero.class} />
          </Icon>{' '}
          {name}
        </h2>
        <span class="muted">
          Level {level} · {xp} XP · HP {hp}/{maxHp} · at {row} {col}
        </span>
        <IconButton icon="close" label="Follow no hero" onClick={() => choose(undefined)} />
      </header>
      <p class="status">{describeStatus(hero)}</p>
      <HpChart hero={record} round={round} lastRound={lastRound} />
      <ul class="fates">
        {fates.map((fate) => (
          <li>
            <button class={fate.dies ? 'dies' : undefined} onClick={() => goTo(fate.round)}>
              Round {fate.round}: {fate.text}
            </button>
            {fate.cause && <CauseLink cause={fate.cause} />}
          </li>
        ))}
      </ul>
      {more}
    </section>
  );
}

interface HpChartProps {
  readonly hero: HeroRecord;
  readonly round: number;
  readonly lastRound: number;
}

/** Each round is one step wide, and shows the HP at its end. */
function HpChart({ hero: { name, conditions }, round, lastRound }: HpChartProps): JSX.Element {
  const top = conditions.reduce((most, [, { hp, maxHp }]) => Math.max(most, hp, maxHp), 0);
  const width = lastRound + 1;
  // HP is drawn as a share of the highest value, because browsers draw coordinates in the millions badly.
  const steps = (field: keyof Pick<HeroCondition, 'hp' | 'maxHp'>): string =>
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

const FIGURES = ['Level', 'XP', 'HP', 'Row', 'Col'];

function HeroRow({ hero, playback }: { readonly hero: HeroFrame; readonly playback: Playback }): JSX.Element {
  const { id, name, level, xp, hp, maxHp, row, col, death } = hero;
  const isChosen = id === playback.hero;
  return (
    <tr class={death && 'dead'}>
      <th scope="row">
        <button aria-pressed={isChosen} onClick={() => playback.choose(isChosen ? undefined : id)}>
          <Icon>
            <HeroShape of={hero.class} />
          </Icon>
          {name}
        </button>
      </th>
      <td class="figure">{level}</td>
      <td class="figure">{xp}</td>
      <td class="figure health" style={{ '--share': `${(100 * hp) / maxHp}%` }}>
        {hp}/{maxHp}
      </td>
      <td class="figure">{row}</td>
      <td class="figure">{col}</td>
      <td class="status">
        {describeStatus(hero)}
        {death?.cause && (
          <>
            {' '}
            (<CauseLink cause={death.cause} />)
          </>
        )}
      </td>
    </tr>
  );
}

export function Roster({
  heroes,
  playback,
}: {
  heroes: readonly HeroFrame[];
  playback: Playback;
}): JSX.Element {
  const [shown, more] = useFirstFew(heroes);
  return (
    <section class="panel roster" aria-label="Heroes">
      <header>
        <h2>Heroes {playback.round === 0 ? 'at the start' : `after round ${playback.round}`}</h2>
        <span class="muted">{describeSurvivors(heroes)}</span>
      </header>
      <table>
        <thead>
          <tr>
            <th>Hero</th>
            {FIGURES.map((name) => (
              <th class="figure">{name}</th>
            ))}
            <th class="status">State</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((hero) => (
            <HeroRow hero={hero} playback={playback} />
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}

interface GameOverProps {
  readonly heroes: readonly HeroFrame[];
  readonly showResults: () => void;
}

/** The map fills the window, so this notice beside it says that the game is over. */
export const GameOver = ({ heroes, showResults }: GameOverProps): JSX.Element => (
  <p class="panel game-over">
    <span>
      <b>Game over:</b> {describeSurvivors(heroes)}
    </span>
    <button onClick={showResults}>See the results</button>
  </p>
);

interface ResultsProps {
  readonly lines: readonly string[];
  readonly panel: Ref<HTMLElement>;
}

export function Results({ lines, panel }: ResultsProps): JSX.Element {
  const widths = {
    '--id-length': `${lines.length - 1}. `.length,
    '--line-length': Math.max(...lines.map(({ length }) => length)),
  };
  return (
    <section ref={panel} class="panel results" aria-label="Results" tabIndex={-1}>
      <header>
        <h2>Results</h2>
        <span class="muted">
          The last lines of the output, by hero id: class, level, XP, HP, row and column
        </span>
      </header>
      <ol start={0} style={widths}>
        {lines.map((line) => (
          <li>{line}</li>
        ))}
      </ol>
    </section>
  );
}
