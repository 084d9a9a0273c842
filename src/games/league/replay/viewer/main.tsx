import { render, type JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { RECORDING_ID, VIEWER_ID, type Recording } from '../recording.ts';
import { Controls, Keys } from './controls.tsx';
import { GameOver, HeroCard, HeroMenu, Results, Roster } from './heroes.tsx';
import { Board, Legend } from './map.tsx';
import { buildHeroFrames, usePlayback } from './playback.ts';
import { RoundLog } from './round-log.tsx';
import { Printing, Textures, useKeys, usePrinting, watchFocus } from './widgets.tsx';

function Viewer({ recording }: { readonly recording: Recording }): JSX.Element {
  const playback = usePlayback(recording);
  const { round, lastRound, hero, scene, choose } = playback;
  const heroes = useMemo(() => buildHeroFrames(recording, round), [round]);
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
      <Controls recording={recording} playback={playback} />
      <div class="columns">
        <section class="panel map" aria-label="Map">
          <Board {...{ recording, round, heroes, chosen, spot, choose }}>
            <HeroMenu recording={recording} playback={playback} />
          </Board>
          <Legend stage={recording.stage} />
        </section>
        <div class="side" tabIndex={-1}>
          {isOver && <GameOver heroes={heroes} showResults={showResults} />}
          {chosen && <HeroCard recording={recording} hero={chosen} playback={playback} />}
          <RoundLog {...{ recording, playback, chosen, spot }} />
        </div>
      </div>
      <div tabIndex={-1}>
        {(isOver || printing) && <Results lines={recording.results} panel={results} />}
        <Roster heroes={heroes} playback={playback} />
      </div>
      <Keys />
    </>
  );
}

const recording = JSON.parse(document.getElementById(RECORDING_ID)!.textContent) as Recording;
const root = document.getElementById(VIEWER_ID)!;

// Renders at once, since Firefox prints as soon as `beforeprint` returns, before Preact would draw a change of state.
function draw(printing: boolean): void {
  render(
    <Printing.Provider value={printing}>
      <Viewer recording={recording} />
    </Printing.Provider>,
    root,
  );
}

addEventListener('beforeprint', () => draw(true));
addEventListener('afterprint', () => draw(false));
watchFocus(root);
draw(false);
