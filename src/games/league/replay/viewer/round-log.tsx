import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { counted } from '../../../../core/wording.ts';
import type { Recording, Scene } from '../recording.ts';
import { scenesOf, type HeroFrame } from './frame.ts';
import { Scenes } from './scenes.tsx';
import type { Player } from './use-player.ts';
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

interface Props {
  readonly recording: Recording;
  readonly player: Player;
  readonly chosen: HeroFrame | undefined;
  readonly spot: Scene | undefined;
}

export function RoundLog({ recording, player, chosen, spot }: Props): JSX.Element {
  const { round, lastRound, hero } = player;
  const [onlyChosen, setOnlyChosen] = useState(true);
  const subject = onlyChosen ? chosen : undefined;
  const all = recording.scenes[round]!;
  const scenes = scenesOf(all, subject?.id);
  const listKey = `${round} ${subject?.name ?? ''}`;
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => box.current!.scrollTo(0, 0), [listKey]);

  // A scene's own button leads to the map. A link leads to the scene.
  const pressed = useRef<Scene | undefined>(undefined);
  function pointAt(scene: Scene | undefined): void {
    pressed.current = scene;
    player.pointAt(scene && all.indexOf(scene));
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
          <a href={linkTo({ round, hero })} title="A link to this round">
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
      <div ref={box} class="entries" tabIndex={0} role="group" aria-label="Events of the round">
        {scenes.length === 0 && <p class="muted">{quietNote(round, lastRound, subject)}</p>}
        <Scenes key={listKey} {...{ recording, scenes, spot, pointAt }} />
      </div>
    </section>
  );
}
