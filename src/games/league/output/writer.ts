import { InputError } from '../../../core/input-error.ts';
import { grouped } from '../../../core/wording.ts';
import { joinObservers, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import { playScript } from '../engine/round-runner.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import { detectStage, LIMITS, toLetter, type LeagueInput } from '../vocabulary.ts';
import { explainer, greatMagician } from './observers.ts';

const LINES_PER_CHUNK = 512;

export function refuseHugeReport(characters: number): void {
  if (characters <= LIMITS.reportCharacters) return;
  throw new InputError(`the report would pass the limit of ${grouped(LIMITS.reportCharacters)} characters`);
}

/** Collects lines. Joining them in chunks keeps the memory near the size of the text. */
class ReportText {
  private text = '';
  private lines: string[] = [];

  readonly add = (line: string): void => {
    if (this.lines.push(line) === LINES_PER_CHUNK) this.flush();
  };

  toString(): string {
    this.flush();
    return this.text;
  }

  private flush(): void {
    this.lines.push('');
    this.text += this.lines.join('\n');
    this.lines = [];
    refuseHugeReport(this.text.length);
  }
}

/** Observes one game, and makes an output of it once the heroes have ended. */
export interface Writer<Output> {
  readonly observer: Observer;
  finish(heroes: readonly Hero[]): Output;
}

export function formatResultLine({ kind, alive, level, xp, hp, row, col }: Hero): string {
  return `${toLetter(kind.name)} ${alive ? `${level} ${xp} ${hp} ${row} ${col}` : 'dead'}`;
}

function createRoundLog(log: (line: string) => void, explain: boolean): Observer {
  const plain: Observer = {
    roundStarted: ({ round }) => log(`~~ Round ${round} ~~`),
    roundEnded: () => log(''),
    ...greatMagician(log),
  };
  return explain ? joinObservers(plain, explainer(log)) : plain;
}

/** Writes the course's output. Stage 1 has a log of its rounds only with `explain`. */
export function createReportWriter(input: LeagueInput, explain: boolean): Writer<string> {
  const report = new ReportText();
  const logged = explain || detectStage(input) === 2;
  return {
    observer: logged ? createRoundLog(report.add, explain) : {},
    finish(heroes) {
      if (logged) report.add('~~ Results ~~');
      for (const hero of heroes) report.add(formatResultLine(hero));
      if (!logged) report.add('');
      return report.toString();
    },
  };
}

/** Plays an input and writes the course's output. */
export function writeReport(input: LeagueInput, rulebook: Rulebook, explain = false): string {
  const writer = createReportWriter(input, explain);
  return writer.finish(playScript(input, rulebook, writer.observer));
}
