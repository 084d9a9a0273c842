import type { ComponentChildren, JSX } from 'preact';
import { capitalised } from '../../../../core/wording.ts';
import { HERO_CLASSES } from '../../vocabulary.ts';
import type { Line, Recording, Scene } from '../recording.ts';
import { CauseLink } from './cause-link.tsx';
import { HeroShape, Icon, SceneShape } from './symbols.tsx';
import { useFirstFew } from './use-first-few.tsx';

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

interface Props {
  readonly recording: Recording;
  readonly scenes: readonly Scene[];
  /** The scene that the map points out. */
  readonly spot: Scene | undefined;
  readonly pointAt: (scene: Scene | undefined) => void;
}

export function Scenes({ recording, scenes, spot, pointAt }: Props): JSX.Element {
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
