import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { counted } from '../../../../core/wording.ts';
import type { Scene } from '../recording.ts';
import { scenesOf, type HeroFrame } from './frame.ts';
import { Scenes, type ScenesProps } from './scenes.tsx';
import { linkTo } from './view.ts';

function tallyOf(scenes: readonly Scene[]): string {
  const count = (...kinds: Scene['kind'][]): number =>
    scenes.filter(({ kind }) => kinds.includes(kind)).length;
  const deaths = scenes.flatMap((scene) => scene.deaths).length;
  return Object.entries({ fight: count('fight'), angel: count('helped', 'hit'), death: deaths })
    .flatMap(([name, total]) => (total > 0 ? counted(total, name) : []))
    .join(' · ');
}

function quietNote(round: number, lastRound: number, hero: HeroFrame | undefined): string {
  if (lastRound === 0) return 'This game has no rounds.';
  if (round === 0)
    return 'The heroes stand ready. Press play or step through the rounds, and choose a hero to follow it.';
  return `No fight, effect, strategy or angel${hero ? ` for ${hero.name}` : ''} in this round.`;
}

interface Props extends Omit<ScenesProps, 'scenes'> {
  readonly round: number;
  readonly chosen: HeroFrame | undefined;
}

export function RoundLog({ recording, round, chosen, spot, pointAt }: Props): JSX.Element {
  const [onlyChosen, setOnlyChosen] = useState(true);
  const subject = onlyChosen ? chosen : undefined;
  const scenes = scenesOf(recording.scenes[round]!, subject?.id);
  const lastRound = recording.scenes.length - 1;
  return (
    <section class="panel log" aria-label="Events">
      <header>
        <h2>
          <a href={linkTo({ round, hero: chosen?.id })} title="A link to this round">
            {round === 0 ? 'Start' : `Round ${round}`}
          </a>
        </h2>
        <span class="muted">{tallyOf(scenes)}</span>
        {chosen && (
          <label>
            <input type="checkbox" checked={onlyChosen} onChange={() => setOnlyChosen(!onlyChosen)} /> Only{' '}
            {chosen.name}
          </label>
        )}
      </header>
      <div class="entries" key={`${round} ${subject?.name ?? ''}`}>
        {scenes.length === 0 && <p class="muted">{quietNote(round, lastRound, subject)}</p>}
        <Scenes recording={recording} scenes={scenes} spot={spot} pointAt={pointAt} />
        {round === lastRound && (
          <>
            <h3>Results</h3>
            <pre class="results">{recording.results.join('\n')}</pre>
          </>
        )}
      </div>
    </section>
  );
}
