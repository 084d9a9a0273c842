import type { JSX } from 'preact';
import { CauseLink } from './cause-link.tsx';
import { aliveOf, statusOf, type HeroFrame } from './frame.ts';
import { HeroShape, Icon } from './symbols.tsx';
import { useFirstFew } from './use-first-few.tsx';
import type { Player } from './use-player.ts';

const FIGURES = ['Level', 'XP', 'HP', 'Row', 'Col'];

function Row({ hero, player }: { readonly hero: HeroFrame; readonly player: Player }): JSX.Element {
  const { id, name, level, xp, hp, maxHp, row, col, death } = hero;
  const isChosen = id === player.hero;
  return (
    <tr class={death && 'dead'}>
      <th scope="row">
        <button aria-pressed={isChosen} onClick={() => player.choose(isChosen ? undefined : id)}>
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
        {statusOf(hero)}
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

export function Roster({ heroes, player }: { heroes: readonly HeroFrame[]; player: Player }): JSX.Element {
  const [shown, more] = useFirstFew(heroes);
  return (
    <section class="panel roster" aria-label="Heroes">
      <header>
        <h2>Heroes {player.round === 0 ? 'at the start' : `after round ${player.round}`}</h2>
        <span class="muted">{aliveOf(heroes)}</span>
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
            <Row hero={hero} player={player} />
          ))}
        </tbody>
      </table>
      {more}
    </section>
  );
}
