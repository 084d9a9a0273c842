import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { capitalised, counted } from '../../../../core/wording.ts';
import { HERO_CLASSES } from '../../vocabulary.ts';
import type { Recording, Scene, SceneLine } from '../recording.ts';
import { filterScenes, formatLink, type HeroFrame, type Playback } from './playback.ts';
import { CauseLink, HeroShape, Icon, SceneShape, useFirstFew } from './widgets.tsx';

function summariseScenes(scenes: readonly Scene[]): string {
  const count = (...kinds: Scene['kind'][]): number =>
    scenes.filter(({ kind }) => kinds.includes(kind)).length;
  const deaths = scenes.flatMap((scene) => scene.deaths).length;
  return Object.entries({ fight: count('fight'), angel: count('helped', 'hit'), death: deaths })
    .flatMap(([name, total]) => (total > 0 ? counted(total, name) : []))
    .join(' · ');
}

function describeQuietRound(round: number, lastRound: number, hero: HeroFrame | undefined): string {
  if (lastRound === 0) return 'This game has no rounds.';
  if (round === 0)
    return 'The heroes stand ready. Press play or step through the rounds, and choose a hero to follow it.';
  return `No fight, effect, strategy or angel${hero ? ` for ${hero.name}` : ''} in this round.`;
}

interface RoundLogProps {
  readonly recording: Recording;
  readonly playback: Playback;
  readonly chosen: HeroFrame | undefined;
  readonly spot: Scene | undefined;
}

export function RoundLog({ recording, playback, chosen, spot }: RoundLogProps): JSX.Element {
  const { round, lastRound, hero } = playback;
  const [onlyChosen, setOnlyChosen] = useState(true);
  const subject = onlyChosen ? chosen : undefined;
  const all = recording.scenes[round]!;
  const scenes = filterScenes(all, subject?.id);
  const listKey = `${round} ${subject?.name ?? ''}`;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.scrollTo(0, 0), [listKey]);

  // A scene chosen by a link is scrolled to and focused. One chosen by its own button is not, as the map scrolls into view.
  const pressed = useRef<Scene | undefined>(undefined);
  function pointAt(scene: Scene | undefined): void {
    pressed.current = scene;
    playback.pointAt(scene && all.indexOf(scene));
  }
  useEffect(() => {
    const button = box.current!.querySelector<HTMLElement>('[aria-pressed=true]');
    if (button && spot !== pressed.current) {
      button.focus({ preventScroll: true });
      button.parentElement!.scrollIntoView({ block: 'nearest' });
    }
    pressed.current = undefined;
  }, [spot]);

  return (
    <section class="panel log" aria-label="Events">
      <header>
        <h2>
          <a href={formatLink({ round, hero })} title="A link to this round">
            {round === 0 ? 'Start' : `Round ${round}`}
          </a>
        </h2>
        <span class="muted">{summariseScenes(scenes)}</span>
        {chosen && (
          <label>
            <input type="checkbox" checked={onlyChosen} onChange={() => setOnlyChosen(!onlyChosen)} /> Only{' '}
            {chosen.name}
          </label>
        )}
      </header>
      <div ref={box} class="entries" tabIndex={0} role="group" aria-label="Events of the round">
        {scenes.length === 0 && <p class="muted">{describeQuietRound(round, lastRound, subject)}</p>}
        <Scenes key={listKey} {...{ recording, scenes, spot, pointAt }} />
      </div>
    </section>
  );
}

const HERO_NAME = new RegExp(`((?:${HERO_CLASSES.map(capitalised).join('|')}) \\d+)`);

/** Colours each hero's name. `split` puts the captured names at the odd indexes. */
const highlightNames = (text: string): ComponentChildren =>
  text
    .replaceAll('->', '→')
    .split(HERO_NAME)
    .map((part, at) => (at % 2 === 0 ? part : <b class={part.split(' ')[0]!.toLowerCase()}>{part}</b>));

function LogLine({ line: { text, logged, steps } }: { readonly line: SceneLine }): JSX.Element {
  if (!steps)
    return <p>{logged ? <samp title="From the Great Magician's log">{text}</samp> : highlightNames(text)}</p>;
  return (
    <details>
      <summary>{highlightNames(text)}</summary>
      <pre>
        {steps.map((step) => (
          <div>{step}</div>
        ))}
      </pre>
    </details>
  );
}

function Lines({ scene: { lines, cause } }: { readonly scene: Scene }): JSX.Element {
  const [shown, more] = useFirstFew(lines);
  return (
    <div>
      {shown.map((line) => (
        <LogLine line={line} />
      ))}
      {more}
      {cause && <CauseLink cause={cause} />}
    </div>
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
  const [shown, more] = useFirstFew(scenes, spot);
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
            <Lines scene={scene} />
          </li>
        ))}
      </ol>
      {more}
    </>
  );
}
