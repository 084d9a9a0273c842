import { watchOpenChoices, type OpenChoice } from '../../assignment/fairness/ambiguities.ts';
import type { OpenRuleName } from '../../assignment/fairness/detectors.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { isSameCell } from '../../assignment/scripts.ts';
import { playScript } from '../../engine/round-runner.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import type { GameRun } from '../probes/runs.ts';
import { LINE_ORDER } from '../trace/log.ts';
import { classifyLine, parseNumbers, readOutput } from '../trace/output.ts';
import { listHeroes, type OutputFault } from '../trace/trace.ts';

/** The statement promises that these never happen, so a program may do anything on that cell, and may even crash. */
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
  { game, script, output }: GameRun,
  fault: OutputFault | undefined,
): OpenRuleName | undefined {
  // The layout may have widened the map, so that a step off the game's own map stays on the one that was played.
  const choices = listLastChoices(reference, script);
  const broken = choices.filter(({ rule }) => BROKEN_PROMISES.includes(rule));
  if (!fault) return broken[0]?.rule;
  const heroes = broken.length > 0 ? playScript(script, reference.rulebook) : [];
  const isInvolved = (choice: OpenChoice): boolean =>
    listHeroes(fault).some((id) => heroes[id] !== undefined && isSameCell(heroes[id], choice.hero));
  const excuse = broken.find(isInvolved);
  if (excuse) return excuse.rule;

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
