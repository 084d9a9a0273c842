import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import type { Recording, Scene } from '../recording.ts';
import { Board } from './board.tsx';
import { Controls } from './controls.tsx';
import { heroesAt } from './frame.ts';
import { HeroCard, HeroMenu } from './hero-card.tsx';
import { Keys, Legend } from './legend.tsx';
import { Roster } from './roster.tsx';
import { RoundLog } from './round-log.tsx';
import { Textures } from './symbols.tsx';
import { useKeys } from './use-keys.ts';
import { usePlayer } from './use-player.ts';

export function Viewer({ recording }: { readonly recording: Recording }): JSX.Element {
  const player = usePlayer(recording);
  const { round, hero, choose } = player;
  const heroes = useMemo(() => heroesAt(recording, round), [round]);
  const chosen = hero === undefined ? undefined : heroes[hero];
  const [pointedAt, pointAt] = useState<Scene | undefined>(undefined);
  const spot = pointedAt && recording.scenes[round]!.includes(pointedAt) ? pointedAt : undefined;
  useKeys({ escape: () => choose(undefined) });

  return (
    <>
      <Textures />
      <Controls recording={recording} player={player} />
      <div class="columns">
        <section class="panel map" aria-label="Map">
          <Board {...{ recording, round, heroes, chosen, spot, choose }}>
            <HeroMenu recording={recording} player={player} />
          </Board>
          <Legend stage={recording.stage} />
        </section>
        <div class="side">
          {chosen && <HeroCard recording={recording} hero={chosen} player={player} />}
          <RoundLog {...{ recording, round, chosen, spot, pointAt }} />
        </div>
      </div>
      <Roster heroes={heroes} player={player} />
      <Keys />
    </>
  );
}
