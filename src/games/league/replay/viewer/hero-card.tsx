import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Recording } from '../recording.ts';
import { CauseLink } from './cause-link.tsx';
import { statusOf, type HeroFrame } from './frame.ts';
import { HpChart } from './hp-chart.tsx';
import { IconButton } from './icon-button.tsx';
import { HeroShape, Icon } from './symbols.tsx';
import { useFirstFew } from './use-first-few.tsx';
import type { Player } from './use-player.ts';

interface Props {
  readonly recording: Recording;
  readonly player: Player;
}

export function HeroMenu({ recording, player: { hero, choose } }: Props): JSX.Element {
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

export function HeroCard({ recording, player, hero }: Props & { readonly hero: HeroFrame }): JSX.Element {
  const { round, lastRound, goTo, choose } = player;
  const { id, name, level, xp, hp, maxHp, row, col } = hero;
  const record = recording.heroes[id]!;
  const [fates, more] = useFirstFew(record.fates);
  const ref = useRef<HTMLElement>(null);
  // Choosing from the table scrolls it out of sight, and the focus would go with it.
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
      <p class="status">{statusOf(hero)}</p>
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
