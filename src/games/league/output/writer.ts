import { together, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import { playScript } from '../engine/script.ts';
import { letterOf, stageOf, type LeagueInput } from '../vocabulary.ts';
import { explainer } from './explainer.ts';
import { greatMagician } from './great-magician.ts';
import { ReportText } from './report-text.ts';

/** Observes one game, and makes an output of it once the heroes have ended. */
export interface Writer<Output> {
  readonly observer: Observer;
  finish(heroes: readonly Hero[]): Output;
}

export function resultLine({ kind, alive, level, xp, hp, row, col }: Hero): string {
  return `${letterOf(kind.name)} ${alive ? `${level} ${xp} ${hp} ${row} ${col}` : 'dead'}`;
}

function roundLog(log: (line: string) => void, explain: boolean): Observer {
  const plain: Observer = {
    roundStarted: ({ round }) => log(`~~ Round ${round} ~~`),
    roundEnded: () => log(''),
    ...greatMagician(log),
  };
  return explain ? together(plain, explainer(log)) : plain;
}

/** With `explain`, stage 1 gets a log as well. */
export function reportWriter(input: LeagueInput, explain: boolean): Writer<string> {
  const report = new ReportText();
  const logged = explain || stageOf(input) === 2;
  return {
    observer: logged ? roundLog(report.add, explain) : {},
    finish(heroes) {
      if (logged) report.add('~~ Results ~~');
      for (const hero of heroes) report.add(resultLine(hero));
      if (!logged) report.add('');
      return report.toString();
    },
  };
}

/** Plays an input and writes the course's output. */
export function writeReport(input: LeagueInput, rulebook: Rulebook, explain = false): string {
  const writer = reportWriter(input, explain);
  return writer.finish(playScript(input, rulebook, writer.observer));
}
