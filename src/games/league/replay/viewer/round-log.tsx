import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { capitalised, counted } from '../../../../core/wording.ts';
import { HERO_CLASSES } from '../../vocabulary.ts';
import type { Line, Recording, Scene } from '../recording.ts';
import { scenesOf, type HeroFrame } from './frame.ts';
import { HeroShape, Icon, SceneShape } from './symbols.tsx';
import { useFirstFew } from './use-first-few.tsx';
import { linkTo } from './view.ts';

const HERO_NAME = new RegExp(`((?:${HERO_CLASSES.map(capitalised).join('|')}) \\d+)`);

/** `split` leaves the names at the odd places. */
const withNames = (text: string): ComponentChildren =>
  text
    .replaceAll('->', '→')
    .split(HERO_NAME)
    .map((part, at) => (at % 2 === 0 ? part : <b class={part.split(' ')[0]!.toLowerCase()}>{part}</b>));

function LogLine({ line: { text, logged, steps } }: { readonly line: Line }): JSX.Element {
  if (!steps)
    return <p>{logged ? <samp title="From the Great Magician's log">{text}</samp> : withNames(text)}</p>;
  return (
    <details>
      <summary>{withNames(text)}</summary>
      <pre>
        {steps.map((step) => (
          <div>{step}</div>
        ))}
      </pre>
    </details>
  );
}

interface ScenesProps {
  readonly recording: Recording;
  readonly scenes: readonly Scene[];
  /** The scene that the map points out. */
  readonly spot: Scene | undefined;
  readonly pointAt: (scene: Scene | undefined) => void;
}

function Scenes({ recording, scenes, spot, pointAt }: ScenesProps): JSX.Element {
  const [shown, more] = useFirstFew(scenes);
  return (
    <>
      <ol class="scenes">
        {shown.map((scene) => (
          <li class={scene.deaths.length > 0 ? 'fatal' : undefined}>
            <button
              title="Show on the map"
              aria-label={`Show ${scene.row} ${scene.col} on the map`}
              aria-pressed={scene === spot}
              onClick={() => pointAt(scene === spot ? undefined : scene)}
            >
              <Icon>
                {scene.kind === 'turn' ? (
                  <HeroShape of={recording.heroes[scene.heroes[0]!]!.class} />
                ) : (
                  <SceneShape of={scene.kind} />
                )}
              </Icon>
            </button>
            <div>
              {scene.lines.map((line) => (
                <LogLine line={line} />
              ))}
            </div>
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}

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
