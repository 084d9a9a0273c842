import { sumBy } from '../../../../core/lists.ts';
import { isSameCell } from '../../assignment/scripts.ts';
import { joinObservers, type Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/round-runner.ts';
import type { Rulebook } from '../../engine/rulebook.ts';
import { greatMagician } from '../../output/observers.ts';
import { formatResultLine } from '../../output/writer.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { detectStage, type AngelSpawn, type LeagueInput } from '../../vocabulary.ts';
import { DAMAGE, fights, WIZARD_DAMAGE } from './fights.ts';
import type { LineKind } from './output.ts';
import {
  describeAngel,
  nameClass,
  Recorder,
  SHOWN_FIELDS,
  toTags,
  type HeroStep,
  type MaybeTag,
  type Tag,
} from './recorder.ts';
import { rewards } from './rewards.ts';
import { MOVE, turns } from './turns.ts';

export interface LogLine {
  readonly text: string;
  readonly kind: LineKind;
  readonly part: number;
  readonly conditions: readonly Tag[];
}

/** A game as it should go. */
export interface GameRecord {
  readonly steps: readonly HeroStep[];
  readonly events: readonly (readonly string[])[];
  /** The log has its headings, and no empty lines. */
  readonly log: readonly LogLine[];
  readonly results: readonly string[];
}

const UNCHANGED = {
  cell: {
    words: 'A hero leaves the cell on which it should stay',
    rule: 'Only its own move takes a living hero to another cell.',
  },
  hp: {
    words: 'A hero has the wrong HP',
    rule: "A hero starts with its class's HP, which only fights, effects, strategies, levels and angels change.",
  },
  xp: {
    words: 'A hero has the wrong XP',
    rule: 'XP comes only from a kill in a fight, XPAngel and LevelUpAngel, and is never lost.',
  },
  level: { words: 'A hero has the wrong level', rule: 'A level comes only from XP, and is never lost.' },
};

const KINDRED: readonly Tag[][] = [
  [DAMAGE, WIZARD_DAMAGE],
  [MOVE, UNCHANGED.cell],
];

/** Lists a subject and those that share its code, so that one mistake shows in all of them. */
export const listKindred = (subject: Tag): Tag[] => KINDRED.find((kin) => kin.includes(subject)) ?? [subject];

const ELSEWHERE: Tag = {
  words: 'an angel appears on another cell',
  rule: 'An angel visits only the heroes with both its row and its column.',
};

const passedOver = ({ alive }: Hero): Tag => ({
  words: `an angel should pass over a ${alive ? 'living' : 'dead'} hero`,
  rule: 'Spawner visits only the dead, and the other angels only the living.',
});

/** In a larger game, an angel's steps are only those of the heroes on its cell. */
const MOST_BYSTANDERS = 12;

const isSameSpawn = (one: AngelSpawn, other: AngelSpawn | undefined): boolean =>
  one.kind === other?.kind && isSameCell(one, other);

/** Gives the game without its last part, which is a run of like angels, or else a round. */
export function dropLastPart({ moves, angels, ...script }: LeagueInput): LeagueInput {
  const last = angels?.at(-1) ?? [];
  if (last.length === 0)
    return { ...script, moves: moves.slice(0, -1), ...(angels && { angels: angels.slice(0, -1) }) };
  const kept = last.findLastIndex((spawn) => !isSameSpawn(spawn, last.at(-1))) + 1;
  return { ...script, moves, angels: angels!.with(-1, last.slice(0, kept)) };
}

/** Divides a game into parts, and ends each with the steps of the fields that it must leave alone. */
function parts(recorder: Recorder, skimsUntil: number): Observer {
  let all: readonly Hero[] = [];
  let present: readonly Hero[] = [];
  let last: AngelSpawn | undefined;

  function endPart(): void {
    if (recorder.isSkimming) return;
    const steps = recorder.stepsOfPart();
    for (const hero of present) {
      const own = steps.filter((step) => step.hero === hero.id);
      const conditions = [...recorder.findPast(hero).context, ...recorder.describe(hero)];
      const isRefilled = own.some(({ field }) => field === 'refill');
      const lastOfHp = own.findLast(({ field }) => field === 'hp');
      for (const step of own) {
        const isFatal = !hero.alive && (step === lastOfHp || step.isLifeOrDeath === true);
        if (hero.alive ? isRefilled && step.field === 'hp' && !step.isLifeOrDeath : !isFatal)
          step.isMasked = true;
      }
      for (const field of SHOWN_FIELDS)
        if ((hero.alive || field === 'hp') && !own.some((step) => step.field === field))
          recorder.add(hero, field, UNCHANGED[field], conditions, { isMasked: isRefilled && field === 'hp' });
    }
  }

  return {
    roundStarted() {
      last = undefined;
      recorder.events.push(['a round is played']);
      recorder.isSkimming = false;
    },
    moved: ({ heroes }) => void (present = all = heroes),
    angelSpawned(spawn) {
      if (isSameSpawn(spawn, last)) return;
      endPart();
      const { kind } = spawn;
      const here = all.filter((hero) => isSameCell(hero, spawn));
      const events = [
        'an angel appears',
        here.length === 0 && 'an angel appears on an empty cell',
        here.some(({ alive }) => !alive) && 'an angel appears where a dead hero lies',
        last && 'a round has several angels',
        `${kind} appears`,
      ];
      recorder.events.push(toTags(events).map(({ words }) => words));
      recorder.isSkimming = recorder.part < skimsUntil;
      present = all.length > MOST_BYSTANDERS ? here : all;
      for (const hero of present)
        recorder.findPast(hero).context = [
          here.includes(hero) ? passedOver(hero) : ELSEWHERE,
          describeAngel(kind),
        ];
      last = spawn;
    },
    roundEnded: endPart,
  };
}

/** The Great Magician's lines, each with the conditions under which it is written. */
function observeLog(recorder: Recorder, { experience }: Rulebook, log: LogLine[]): Observer {
  let angel: string | undefined;
  let kind: LineKind = 'heading';
  let conditions: readonly Tag[] = [];
  const write = (text: string): void => void log.push({ text, kind, part: recorder.part, conditions });
  function expectLine(next: LineKind, hero: Hero, ...more: MaybeTag[]): void {
    kind = next;
    if (recorder.isSkimming) return;
    const { context } = recorder.findPast(hero);
    conditions = toTags([angel && describeAngel(angel), ...more, ...context, ...recorder.describe(hero)]);
  }
  return joinObservers(
    {
      roundStarted({ round }) {
        [angel, kind, conditions] = [undefined, 'heading', []];
        write(`~~ Round ${round} ~~`);
      },
      angelSpawned(spawn) {
        angel = spawn.kind;
        kind = 'spawn';
        conditions = recorder.isSkimming
          ? []
          : toTags([
              describeAngel(angel),
              ...recorder.events.at(-1)!.filter((words) => words.startsWith('an angel appears ')),
            ]);
      },
      killedInFight: ({ hero, killer }) =>
        expectLine(
          'kill',
          hero,
          `the killer is a ${nameClass(killer)}`,
          `the killer has the ${killer.id < hero.id ? 'lower' : 'higher'} id`,
        ),
      levelReached: ({ hero }) =>
        expectLine(
          'level',
          hero,
          hero.xp >= experience.toLeave(hero.level) && 'another level follows at once',
        ),
      angelVisited: ({ hero }) => expectLine('visit', hero),
      killedByAngel: () => void (kind = 'death'),
      revived: () => void (kind = 'revival'),
    },
    greatMagician(write),
  );
}

const countParts = ({ moves, angels = [] }: LeagueInput): number =>
  moves.length +
  sumBy(angels, (spawns) => spawns.filter((spawn, at) => !isSameSpawn(spawn, spawns[at - 1])).length);

/** Plays a game and records it. Unless `isWhole`, the record has no steps for the angels before the last part. */
export function recordGame(
  input: LeagueInput,
  rules: LeagueRules,
  rulebook: Rulebook,
  isWhole: boolean,
): GameRecord {
  const recorder = new Recorder();
  const log: LogLine[] = [];
  const observers = [
    parts(recorder, isWhole ? 0 : countParts(input) - 1),
    turns(input, recorder),
    fights(input, rules, recorder),
    rewards(rules, rulebook, recorder),
  ];
  const isLogged = detectStage(input) === 2;
  const heroes = playScript(
    input,
    rulebook,
    joinObservers(...observers, isLogged ? observeLog(recorder, rulebook, log) : {}),
  );
  if (isLogged) log.push({ text: '~~ Results ~~', kind: 'heading', part: recorder.part, conditions: [] });
  return { steps: recorder.steps, events: recorder.events, log, results: heroes.map(formatResultLine) };
}
