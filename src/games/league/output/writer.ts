import { together, type Observer } from '../engine/events.ts';
import type { Hero } from '../engine/hero.ts';
import type { Rulebook } from '../engine/rulebook.ts';
import { playScript } from '../engine/script.ts';
import { letterOf, stageOf, type LeagueInput } from '../vocabulary.ts';
import { explainer } from './explainer.ts';
import { greatMagician } from './great-magician.ts';
import { ReportText } from './report-text.ts';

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

/** Plays an input and writes the course's output. With `explain`, stage 1 gets a log as well. */
export function writeReport(input: LeagueInput, rulebook: Rulebook, explain = false): string {
  const report = new ReportText();
  const logged = explain || stageOf(input) === 2;
  const heroes = playScript(input, rulebook, logged ? roundLog(report.add, explain) : undefined);
  if (logged) report.add('~~ Results ~~');
  for (const hero of heroes) report.add(resultLine(hero));
  if (!logged) report.add('');
  return report.toString();
}
