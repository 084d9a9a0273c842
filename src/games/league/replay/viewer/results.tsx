import type { JSX, Ref } from 'preact';
import { aliveOf, type HeroFrame } from './frame.ts';

interface NoticeProps {
  readonly heroes: readonly HeroFrame[];
  readonly showResults: () => void;
}

/** The map fills the window, so the end of the game is told beside it. */
export const GameOver = ({ heroes, showResults }: NoticeProps): JSX.Element => (
  <p class="panel game-over">
    <span>
      <b>Game over:</b> {aliveOf(heroes)}
    </span>
    <button onClick={showResults}>See the results</button>
  </p>
);

interface Props {
  readonly lines: readonly string[];
  readonly panel: Ref<HTMLElement>;
}

export function Results({ lines, panel }: Props): JSX.Element {
  const widths = {
    '--id-length': `${lines.length - 1}. `.length,
    '--line-length': Math.max(...lines.map(({ length }) => length)),
  };
  return (
    <section ref={panel} class="panel results" aria-label="Results" tabIndex={-1}>
      <header>
        <h2>Results</h2>
        <span class="muted">
          The last lines of the output, by hero id: class, level, XP, HP, row and column
        </span>
      </header>
      <ol start={0} style={widths}>
        {lines.map((line) => (
          <li>{line}</li>
        ))}
      </ol>
    </section>
  );
}
