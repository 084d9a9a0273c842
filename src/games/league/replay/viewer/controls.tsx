import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { Recording } from '../recording.ts';
import { filterScenes, type Playback } from './playback.ts';
import { IconButton, useKeys } from './widgets.tsx';

const SPEEDS = [0.5, 1, 2, 5, 10];

interface SliderMark {
  readonly round: number;
  readonly fatal: boolean;
}

/** The rounds in which something happens to the chosen hero, or else to any. */
function listMarks({ scenes }: Recording, hero: number | undefined): SliderMark[] {
  return scenes.flatMap((all, round) => {
    const shown = filterScenes(all, hero).filter(({ heroes }) => heroes.length > 0);
    const fatal = shown.some(({ deaths }) => deaths.some((dead) => dead === (hero ?? dead)));
    return shown.length > 0 ? [{ round, fatal }] : [];
  });
}

function drawMarks(marks: readonly SliderMark[], lastRound: number): JSX.Element {
  const ticks = (fatal: boolean, top: number): string =>
    marks.flatMap((mark) => (mark.fatal === fatal ? `M${mark.round} 2V${top}` : [])).join('');
  return (
    <svg class="marks" viewBox={`0 0 ${lastRound || 1} 2`} preserveAspectRatio="none" aria-hidden="true">
      <path d={ticks(false, 1.2)} />
      <path d={ticks(true, 0)} class="fatal" />
    </svg>
  );
}

interface ControlsProps {
  readonly recording: Recording;
  readonly playback: Playback;
}

export function Controls({ recording, playback }: ControlsProps): JSX.Element {
  const { round, lastRound, hero, playing, speed, goTo, step, togglePlay, setSpeed } = playback;
  const marks = useMemo(() => listMarks(recording, hero), [hero]);
  const earlier = marks.findLast((mark) => mark.round < round);
  const later = marks.find((mark) => mark.round > round);
  const skipBack = (): void => goTo(earlier?.round ?? round);
  const skipForward = (): void => goTo(later?.round ?? round);
  const back = (): void => step(-1);
  const forward = (): void => step(1);
  useKeys({
    arrowleft: back,
    arrowright: forward,
    home: () => goTo(0),
    end: () => goTo(lastRound),
    p: skipBack,
    n: skipForward,
    ' ': togglePlay,
  });

  return (
    <nav class="controls" aria-label="Playback">
      <div class="buttons">
        <IconButton icon="skipBack" label="Previous event" enabled={!!earlier} onClick={skipBack} />
        <IconButton icon="back" label="Previous round" enabled={round > 0} onClick={back} />
        <IconButton
          icon={playing ? 'pause' : 'play'}
          label={playing ? 'Pause' : 'Play'}
          enabled={lastRound > 0}
          onClick={togglePlay}
        />
        <IconButton icon="forward" label="Next round" enabled={round < lastRound} onClick={forward} />
        <IconButton icon="skipForward" label="Next event" enabled={!!later} onClick={skipForward} />
      </div>
      <div class="slider">
        {useMemo(() => drawMarks(marks, lastRound), [marks])}
        <input
          type="range"
          aria-label="Round"
          min={0}
          max={lastRound}
          value={round}
          onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
        />
      </div>
      <output aria-live={playing ? 'off' : 'polite'} style={{ '--digits': String(lastRound).length }}>
        <b>{round}</b> / {lastRound}
      </output>
      <select
        aria-label="Speed"
        title="Rounds a second"
        value={speed}
        onChange={({ currentTarget }) => setSpeed(Number(currentTarget.value))}
      >
        {SPEEDS.map((choice) => (
          <option value={choice}>{choice}×</option>
        ))}
      </select>
    </nav>
  );
}

const KEYS = {
  '← →': 'step',
  Space: 'play or pause',
  'P N': 'previous or next event',
  'Home End': 'start or last round',
  '+ -': 'zoom',
  Esc: 'follow no hero',
};

export const Keys = (): JSX.Element => (
  <ul class="legend keys" aria-label="Keys">
    {Object.entries(KEYS).map(([keys, meaning]) => (
      <li>
        {keys.split(' ').map((key) => (
          <kbd>{key}</kbd>
        ))}{' '}
        {meaning}
      </li>
    ))}
  </ul>
);
