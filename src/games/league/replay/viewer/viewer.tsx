import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { Recording } from '../recording.ts';
import { Board } from './board.tsx';
import { Controls } from './controls.tsx';
import { heroesAt } from './frame.ts';
import { HeroCard, HeroMenu } from './hero-card.tsx';
import { Keys, Legend } from './legend.tsx';
import { usePrinting } from './printing.ts';
import { GameOver, Results } from './results.tsx';
import { Roster } from './roster.tsx';
import { RoundLog } from './round-log.tsx';
import { Textures } from './symbols.tsx';
import { useKeys } from './use-keys.ts';
import { usePlayer } from './use-player.ts';

export function Viewer({ recording }: { readonly recording: Recording }): JSX.Element {
  const player = usePlayer(recording);
  const { round, lastRound, hero, scene, choose } = player;
  const heroes = useMemo(() => heroesAt(recording, round), [round]);
  const chosen = hero === undefined ? undefined : heroes[hero];
  const spot = scene === undefined ? undefined : recording.scenes[round]![scene];
  const isOver = round === lastRound;
  const printing = usePrinting();
  const results = useRef<HTMLElement>(null);
  function showResults(): void {
    results.current!.focus({ preventScroll: true });
    results.current!.scrollIntoView();
  }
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
        <div class="side" tabIndex={-1}>
          {isOver && <GameOver heroes={heroes} showResults={showResults} />}
          {chosen && <HeroCard recording={recording} hero={chosen} player={player} />}
          <RoundLog {...{ recording, player, chosen, spot }} />
        </div>
      </div>
      <div tabIndex={-1}>
        {(isOver || printing) && <Results lines={recording.results} panel={results} />}
        <Roster heroes={heroes} player={player} />
      </div>
      <Keys />
    </>
  );
}
