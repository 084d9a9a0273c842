import { watchOpenChoices, type OpenChoice } from '../../assignment/fairness/ambiguities.ts';
import type { OpenRuleName } from '../../assignment/fairness/detectors.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { GameRun } from '../probes/runs.ts';
import { LINE_ORDER } from '../trace/log.ts';
import { classifyLine, parseNumbers, readOutput } from '../trace/output.ts';
import type { OutputFault } from '../trace/trace.ts';

/** The statement promises that these never happen, so a program may then do anything, and may even crash. */
const BROKEN_PROMISES: readonly OpenRuleName[] = ['crowd', 'off_map'];

function listLastChoices({ rules, rulebook }: LeagueReference, game: LeagueInput): OpenChoice[] {
  const choices: OpenChoice[] = [];
  watchOpenChoices(game, rules, rulebook, (choice) => {
    if (choice.round === game.moves.length) choices.push(choice);
  });
  return choices;
}

/** Lists every HP with which a hero can end, if any of its open choices go another way. */
function listOtherHps(choices: readonly OpenChoice[]): number[] {
  const { hp } = choices[0]!.hero;
  const others = new Set<number>();
  for (const { hpChanges = [] } of choices)
    for (const from of [hp, ...others]) for (const change of hpChanges) others.add(from + change);
  return [...others];
}

/** `printed` is undefined for a dead hero. Infinity stands for an HP that is not known. */
const fitsHp = (printed: number | undefined, hp: number): boolean =>
  printed === undefined ? hp <= 0 : hp === printed || hp === Infinity;

/**
 * Finds an open rule on which another choice gives the very fault of a game's last round. A run with no fault is a
 * crash.
 */
export function findOpenRule(
  reference: LeagueReference,
  { game, output }: GameRun,
  fault: OutputFault | undefined,
): OpenRuleName | undefined {
  const choices = listLastChoices(reference, game);
  const broken = choices.find(({ rule }) => BROKEN_PROMISES.includes(rule));
  if (broken || !fault) return broken?.rule;

  if (fault.steps[0]?.kind === 'text') {
    const isOrderOfDeaths = fault.steps[0] === LINE_ORDER && classifyLine(fault.expected!) === 'kill';
    return choices.find(({ rule }) => rule === 'wizard_mutual_kill' && isOrderOfDeaths)?.rule;
  }

  const own = choices.filter(({ rule, hero }) => hero.id === fault.hero && rule !== 'wizard_mutual_kill');
  const unbounded = own.find(({ hpChanges }) => !hpChanges);
  if (unbounded || own.length === 0) return unbounded?.rule;
  const [, , printed] = parseNumbers(readOutput(output!, game.heroes.length)!.results[fault.hero!]!);
  const gives = (some: readonly OpenChoice[]): boolean =>
    fault.key.startsWith('hp') && listOtherHps(some).some((hp) => fitsHp(printed, hp));
  return (own.find((choice) => gives([choice])) ?? (gives(own) ? own[0] : undefined))?.rule;
}
